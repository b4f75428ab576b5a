"""Middleware that makes a request look the same with or without a proxy in front."""

import logging
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.settings import Settings
from app.web.common.urls import path_prefix

log = logging.getLogger("kabale")

_FORWARDED = {b"x-forwarded-for", b"x-forwarded-proto"}


class BehindProxy:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        # uvicorn spells the ASGI types differently from Starlette.
        inner: Any = app
        self._app = app
        self._believing: Any = ProxyHeadersMiddleware(inner, settings.trusted_proxies)
        self._prefix = path_prefix(settings.base_url)
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # Some proxies strip the prefix and some pass it on. ASGI's `root_path` allows both, but
        # not the bare prefix or a stray slash at the end.
        path = (scope["path"].rstrip("/") + "/").removeprefix(self._prefix + "/")
        # The server's own scope still says HEAD, so it leaves the body out.
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        scope = {**scope, "path": "/" + path.strip("/"), "method": method}
        if _FORWARDED.isdisjoint(name for name, _ in scope["headers"]):
            return await self._app(scope, receive, send)
        self._warn_if_untrusted(scope)
        await self._believing(scope, receive, send)
        return None

    def _warn_if_untrusted(self, scope: Scope) -> None:
        peer = scope["client"][0] if scope.get("client") else None
        if not self._has_warned and peer not in self._believing.trusted_hosts:
            self._has_warned = True
            log.warning(
                "Ignoring forwarded headers from %s, so everyone behind it shares one rate limit."
                " If it is your proxy, add it to KABALE_TRUSTED_PROXIES.",
                peer,
            )
