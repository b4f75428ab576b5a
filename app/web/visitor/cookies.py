"""The site's cookies: their names, reading them, and sending them only if the request succeeds.

A browser sends a host's cookies to all its ports, and those of `/` to every prefix. So each site
ends its names with a suffix of its own, as in `kabale-8000`. A name with no suffix is from
release 1.0: it is read but never written, since it may be another site's.
"""

import re
from dataclasses import dataclass
from hashlib import sha256

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from werkzeug.http import dump_cookie

PLAYER = "kabale"
# The token once more, on a device that has changed hands. Renewals never write it, so the late
# reply to a former player's write cannot replace it.
HANDOVER = "kabale_handover"
PREFERENCES = "kabale_preferences"
LEVEL = "kabale_level"
CODE_TICKET = "kabale_ticket"
CODE_SUGGESTED = "kabale_suggested"
RENEWED = "kabale_renewed"

# 400 days, the most that browsers allow.
LONGEST_SECONDS = 400 * 24 * 60 * 60
_MOST_TOKENS = 32
_KEY = "kabale.cookies"
_PORT = re.compile(r":([0-9]{1,5})\Z")


@dataclass(frozen=True)
class Jar:
    """The cookies of one request, as one site sees them."""

    scope: Scope
    # Names and values in the order sent. Cookies of different paths can share a name.
    sent: list[tuple[str, str]]
    suffix: str
    path: str
    secure: bool

    def get(self, kind: str, suffix: str | None = None) -> str | None:
        """By default this site's. Browsers send the cookie with the longest path first."""
        wanted = kind + (self.suffix if suffix is None else suffix)
        return next((value for name, value in self.sent if name == wanted), None)

    def tokens(self) -> dict[str, str]:
        """Each token that may be this site's, the likeliest first, with its cookie's suffix.

        Other sites' are among them, since this one may have had another port or prefix.
        """
        found = {own: self.suffix for kind in (HANDOVER, PLAYER) if (own := self.get(kind))}
        for name, value in self.sent:
            if name.partition("-")[0] == PLAYER and value and len(found) < _MOST_TOKENS:
                found.setdefault(value, name.removeprefix(PLAYER))
        return found

    @property
    def outgoing(self) -> dict[str, str]:
        """The `Set-Cookie` headers of the reply so far, by kind."""
        headers: dict[str, str] = self.scope[_KEY]
        return headers

    def new_value(self, kind: str) -> str | None:
        header = self.outgoing.get(kind)
        return header and header.partition(";")[0].partition("=")[2]

    def set(self, kind: str, value: str, seconds: int = LONGEST_SECONDS) -> None:
        self.outgoing[kind] = dump_cookie(
            kind + self.suffix,
            value,
            seconds,
            path=self.path,
            secure=self.secure,
            httponly=True,
            samesite="Lax",
            sync_expires=False,
        )

    def delete(self, kind: str) -> None:
        self.set(kind, "", seconds=0)


def open_jar(request: Request, origin: str, prefix: str) -> Jar:
    # Starlette keeps only one cookie of each name, and Werkzeug lets a stray quote in another
    # site's cookie swallow ours.
    pairs = (part.partition("=") for part in ";".join(request.headers.getlist("cookie")).split(";"))
    sent = [(name.strip(), value.strip()) for name, _, value in pairs]
    secure = origin.startswith("https:")
    port = _PORT.search(origin)
    suffix = f"-{port[1] if port else 443 if secure else 80}{_prefix_mark(prefix)}"
    return Jar(request.scope, sent, suffix, prefix or "/", secure)


def _prefix_mark(prefix: str) -> str:
    """A hash, since a path can hold characters that a cookie's name cannot."""
    return prefix and f"-{sha256(prefix.encode()).hexdigest()[:8]}"


class SendCookies:
    """A failed request is rolled back, so the token it made would belong to nobody."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted: dict[str, str] = {}
        scope[_KEY] = wanted

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 400:
                message["headers"] += [(b"set-cookie", each.encode()) for each in wanted.values()]
            await send(message)

        await self._app(scope, receive, send_with_cookies)
