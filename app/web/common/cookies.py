"""The site's cookies.

A browser sends a host's cookies to all its ports, and those of `/` to every prefix. So each site
ends its names with a suffix of its own, as in `kabale-8000`.
"""

import re
from functools import lru_cache
from hashlib import sha256
from urllib.parse import urlsplit

from fastapi import Request
from werkzeug.http import dump_cookie

from app.people.visitor import Visitor

PLAYER = "kabale"
# The token once more, on a device that has changed hands. Renewals never write it, so the late
# reply to a former player's write cannot replace it.
HANDOVER = "kabale_handover"
PREFERENCES = "kabale_preferences"
LEVEL = "kabale_level"
SEEN_STOCK = "kabale_stock"
CODE_TICKET = "kabale_ticket"
CODE_SUGGESTED = "kabale_suggested"
RENEWED = "kabale_renewed"
HOST = "kabale_host"
# The sign-in link that this browser made last: for its own player, and as a host.
LINK = "kabale_link"
RESCUE_LINK = "kabale_rescue"
# The page that a stranger was turned away from.
DESTINATION = "kabale_destination"

# 400 days, the most that browsers allow.
LONGEST_SECONDS = 400 * 24 * 60 * 60
_SECONDS_A_REPLY_MAY_BE_LATE = 600
_MOST_TOKENS = 32
# Under any suffix or none. Cookies of two paths can share a name, and a parser keeps only one.
_ANY_TOKEN = re.compile(rf"(?:^|[; ]){PLAYER}(?:-[\w-]+)?=([\w-]+)", re.ASCII)


@lru_cache
def _suffix(origin: str, prefix: str) -> str:
    port = urlsplit(origin).port or (443 if origin.startswith("https:") else 80)
    # A hash, since a path can hold characters that a cookie's name cannot.
    return f"-{port}-{sha256(prefix.encode()).hexdigest()[:8]}" if prefix else f"-{port}"


class Jar:
    """The cookies of one request and its reply, as this site sees them."""

    def __init__(self, request: Request, origin: str, prefix: str) -> None:
        self._request, self._sent = request, request.cookies
        self._path, self._is_secure = prefix or "/", origin.startswith("https:")
        self._suffix = _suffix(origin, prefix)
        # The `Set-Cookie` headers of the reply so far, by kind.
        self.outgoing: dict[str, str] = {}

    def get(self, kind: str) -> str | None:
        return self._sent.get(kind + self._suffix)

    def set(self, kind: str, value: str, seconds: int = LONGEST_SECONDS) -> None:
        self.outgoing[kind] = dump_cookie(
            kind + self._suffix,
            value,
            seconds,
            path=self._path,
            secure=self._is_secure,
            httponly=True,
            samesite="Lax",
            sync_expires=False,
        )

    def headers(self) -> list[tuple[bytes, bytes]]:
        return [(b"set-cookie", each.encode()) for each in self.outgoing.values()]

    def tokens(self) -> list[str]:
        """Other sites' come after our own, since this one may have had another port or prefix."""
        others = _ANY_TOKEN.findall(";".join(self._request.headers.getlist("cookie")))
        found = dict.fromkeys([self.get(HANDOVER), self.get(PLAYER), *others])
        return [token for token in found if token][:_MOST_TOKENS]

    def keep_token(self, visitor: Visitor) -> None:
        """After a write, which renews the cookie even if the player is the same."""
        if visitor.has_signed_out:
            self.set(PLAYER, "", seconds=0)
            # Left empty, for the next player's token.
            self.set(HANDOVER, "", seconds=_SECONDS_A_REPLY_MAY_BE_LATE)
        elif visitor.token:
            self.set(PLAYER, visitor.token)
            if visitor.has_signed_in or (visitor.has_new_token and self.get(HANDOVER) is not None):
                self.set(HANDOVER, visitor.token)
