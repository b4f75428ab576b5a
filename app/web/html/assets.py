"""The static files, held in memory under one hash.

With one hash for all, stylesheets and modules can refer to each other by relative path.
"""

from hashlib import sha256

from app.folders import STATIC

# Listed here because the operating system's table of types cannot be relied on.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

FILES = {
    path.relative_to(STATIC).as_posix(): (path.read_bytes(), MEDIA_TYPES[path.suffix])
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in MEDIA_TYPES
}
VERSION = sha256(repr(FILES).encode()).hexdigest()[:12]
