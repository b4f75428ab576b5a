"""Middleware that makes the site safe in public."""

from urllib.parse import urlsplit

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.errors import CrossSite, TooLarge, refusal_response
from app.web.visit import Visit

MAX_BODY_KIB = 64

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
    b" connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none';"
    b" frame-ancestors 'none'"
)
_ALWAYS = [(b"x-content-type-options", b"nosniff")]
_UNLESS_STATIC = [
    *_ALWAYS,
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _POLICY),
    (b"x-frame-options", b"DENY"),
    # Under `no-referrer`, forms would send `Origin: null` and be taken for cross-site.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=()"),
]


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_static = any(name == b"cache-control" for name, _ in message["headers"])
                message["headers"] += _ALWAYS if is_static else _UNLESS_STATIC
            await send(message)

        await self._app(scope, receive, send_with_headers)


class GuardRequests:
    """Turns away writes that come from another site or are too large, before any route runs."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] == "GET":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            _require_same_site(request)
            unread = [await _whole_body(request)]
        except (CrossSite, TooLarge) as refusal:
            return await refusal_response(request, refusal)(scope, receive, send)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)


def _require_same_site(request: Request) -> None:
    """Browsers send `Sec-Fetch-Site` only over HTTPS, and scripts send neither header."""
    if site := request.headers.get("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    elif origin := request.headers.get("origin"):
        hosts = request.headers.get("host"), urlsplit(Visit(request).site_url).netloc
        is_ours = origin.partition("://")[2] in hosts
    else:
        is_ours = True
    if not is_ours:
        raise CrossSite("This request came from another site, so nothing was done.")


async def _whole_body(request: Request) -> Message:
    """FastAPI's own limit answers in plain text, which is not our shape of error."""
    body = b""
    while (message := await request.receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MAX_BODY_KIB * 1024:
            raise TooLarge("A request holds at most %(number)s KiB.", number=MAX_BODY_KIB)
        if not message.get("more_body"):
            return {"type": "http.request", "body": body}
    return message
