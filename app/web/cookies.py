"""Cookies that a route asks for, sent only if the request succeeds."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

PLAYER = "kabale"
PREFERENCES = "kabale_preferences"

# 400 days, the most that browsers allow.
_SECONDS = 400 * 24 * 60 * 60
_KEY = "kabale.cookies"


def set_cookie(scope: Scope, name: str, value: str, *, path: str, secure: bool) -> None:
    """An empty value deletes the cookie. Values are ours alone, and need no quoting."""
    header = f"{name}={value}; Max-Age={_SECONDS if value else 0}; Path={path}"
    header += "; HttpOnly; SameSite=Lax" + ("; Secure" if secure else "")
    scope[_KEY][name] = header.encode()


class SendCookies:
    """A failed request is rolled back, so the token it made would belong to nobody."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted: dict[str, bytes] = {}
        scope[_KEY] = wanted

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 400:
                message["headers"] += [(b"set-cookie", header) for header in wanted.values()]
            await send(message)

        await self._app(scope, receive, send_with_cookies)
