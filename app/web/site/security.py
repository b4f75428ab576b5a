"""Middleware that tells browsers how little to trust our pages with."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
