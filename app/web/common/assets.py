"""The static files, and the one hash that their addresses share.

With one hash for all, stylesheets and modules can refer to each other by relative path.
"""

import mimetypes
from functools import cache
from hashlib import sha256

from rcssmin import cssmin
from rjsmin import jsmin

from app.folders import STATIC

NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))
VERSION = sha256(b"".join(n.encode() + (STATIC / n).read_bytes() for n in NAMES)).hexdigest()[:12]

# What the stylesheets cannot do without. A browser that lacks any of it gets only the plain one.
NEEDED = "(container-type: size) and (height: 1dvh) and selector(:has(*))"

# Some operating systems have these wrong or not at all, and a browser would refuse the script.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("font/woff2", ".woff2")


@cache
def _stripped(name: str) -> str:
    text = (STATIC / name).read_text(encoding="utf-8")
    if name.endswith(".js"):
        return str(jsmin(text))
    condition = f"not ({NEEDED})" if name == "common/plain.css" else NEEDED
    return f"@supports {condition}{{{cssmin(text)}}}"


def without_comments(name: str) -> str | None:
    """One of our own scripts or stylesheets. None for any other file."""
    is_ours = name in NAMES and name.endswith((".js", ".css")) and not name.startswith("vendor/")
    return _stripped(name) if is_ours else None


def joined_stylesheets(names: list[str]) -> str | None:
    """As one. Small files compress badly, and each would block the page.

    play/table.css is named `play.table`, so that the joined file is as deep as its parts.
    """
    texts = [without_comments(f"{name.replace('.', '/')}.css") or "" for name in names]
    return "".join(texts) if all(texts) and len(set(names)) == len(names) else None
