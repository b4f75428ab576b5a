"""The static files, and the one hash that their addresses share.

With one hash for all, stylesheets and modules can refer to each other by relative path.
"""

import mimetypes
import re
from hashlib import sha256

from app.folders import STATIC

NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))
VERSION = sha256(b"".join(n.encode() + (STATIC / n).read_bytes() for n in NAMES)).hexdigest()[:12]

_STYLESHEETS = {
    path.stem: re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path in STATIC.glob("css/*.css")
}

# Some operating systems have these wrong or not at all, and a browser would refuse the script.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("font/woff2", ".woff2")


def joined_stylesheets(names: list[str]) -> str | None:
    """As one, without their comments. Small files compress badly, and each would block the page."""
    if len(set(names)) < len(names) or not _STYLESHEETS.keys() >= set(names):
        return None
    return "".join(_STYLESHEETS[name] for name in names)
