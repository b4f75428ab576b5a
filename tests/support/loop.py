"""One event loop in a thread of its own, and the two ways in to an application that runs on it."""

import asyncio
import atexit
from contextlib import ExitStack, contextmanager
from contextvars import Context
from functools import cache, partial

import httpx
import uvicorn
from anyio.from_thread import start_blocking_portal
from uvicorn.server import ServerState

from app.web.site.connections import BoundedProtocol


@cache
def _portal():
    atexit.register((stack := ExitStack()).close)
    return stack.enter_context(start_blocking_portal(backend_options={"use_uvloop": True}))


def on_the_loop(function, *arguments):
    """In an empty context, since a real request inherits no variables from its client."""
    return Context().run(_portal().start_task_soon, function, *arguments).result(timeout=60)


class Direct(httpx.BaseTransport):
    """Hands a request straight to the application, which costs much less than a socket."""

    def __init__(self, app):
        self._asgi = httpx.ASGITransport(app, raise_app_exceptions=False)

    def handle_request(self, request):
        request.read()
        return on_the_loop(self._exchange, request)

    async def _exchange(self, request):
        reply = await self._asgi.handle_async_request(request)
        body = httpx.ByteStream(b"".join([part async for part in reply.stream]))
        return httpx.Response(reply.status_code, headers=reply.headers, stream=body)


@contextmanager
def answering(listener, app):
    """Real HTTP, for browsers and proxies. uvicorn's own server takes a while to start and stop."""
    config = uvicorn.Config(app, log_config=None, access_log=False, proxy_headers=False, ws="none")
    state = ServerState()

    async def start():
        protocol = partial(BoundedProtocol, config, state, {})
        return await asyncio.get_running_loop().create_server(protocol, sock=listener)

    async def stop():
        server.close()
        for connection in list(state.connections):
            connection.transport.abort()
        await asyncio.gather(*state.tasks)

    server = on_the_loop(start)
    try:
        yield
    finally:
        on_the_loop(stop)
