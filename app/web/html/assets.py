"""The static files, and the one hash that their addresses share.

With one hash for all, stylesheets and modules can refer to each other by relative path.
"""

import mimetypes
from hashlib import sha256

from app.folders import STATIC

NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))
VERSION = sha256(b"".join(n.encode() + (STATIC / n).read_bytes() for n in NAMES)).hexdigest()[:12]

# Some operating systems have these wrong or not at all, and a browser would refuse the script.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("font/woff2", ".woff2")
