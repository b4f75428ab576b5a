"""The static files, and the one hash that their addresses share.

With one hash for all, stylesheets and modules can refer to each other by relative path.
"""

import mimetypes
from hashlib import sha256

from rcssmin import cssmin

from app.folders import STATIC

NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))
VERSION = sha256(b"".join(n.encode() + (STATIC / n).read_bytes() for n in NAMES)).hexdigest()[:12]

# Known as `play.table` for play/table.css, so that a joined one is as deep as its parts.
_STYLESHEETS = {
    f"{path.parent.name}.{path.stem}": cssmin(path.read_text(encoding="utf-8"))
    for path in STATIC.glob("*/*.css")
}

# Some operating systems have these wrong or not at all, and a browser would refuse the script.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("font/woff2", ".woff2")


def joined_stylesheets(names: list[str]) -> str | None:
    """As one. Small files compress badly, and each would block the page."""
    if len(set(names)) < len(names) or not _STYLESHEETS.keys() >= set(names):
        return None
    return "".join(_STYLESHEETS[name] for name in names)
