"""Limits on what a client may send before there is a request to refuse.

uvicorn's httptools protocol has no setting for them: it keeps an endless header in memory, and
waits for ever on a client that stops in the middle of one.
"""

import asyncio

from fastapi.responses import JSONResponse
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app.web.common import errors
from app.web.site.guards import MAX_HEADERS_KIB, headers_too_large

# Room for the longest address too. Below this, `GuardRequests` counts exactly.
MOST_UNFINISHED_BYTES = 4 * MAX_HEADERS_KIB * 1024
SECONDS_FOR_HEADERS = 75.0
_SECONDS_TO_READ_REFUSAL = 5.0


class BoundedProtocol(HttpToolsProtocol):
    # What has come since the parser last handed over a head or a piece of a body.
    _unfinished_bytes = 0
    _is_refused = False
    _hang_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._hang_up_in(SECONDS_FOR_HEADERS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stay_on()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._is_refused:
            return
        self._unfinished_bytes += len(data)
        super().data_received(data)
        if self._hang_up is None and self.cycle.response_complete:
            self._hang_up_in(SECONDS_FOR_HEADERS)
        if self._unfinished_bytes > MOST_UNFINISHED_BYTES and not self.transport.is_closing():
            self._refuse()

    def on_headers_complete(self) -> None:
        self._unfinished_bytes = 0
        self._stay_on()
        # uvicorn goes on adding trailers to its list, and a proxy vouches only for the headers.
        self.scope["headers"] = list(self.headers)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished_bytes = 0
        super().on_body(body)

    def _refuse(self) -> None:
        self._is_refused = True
        if self.cycle and not self.cycle.response_complete:
            # These are trailers, or a request sent ahead. A refusal would mix with the reply.
            self.transport.close()
            return
        reply: JSONResponse = errors.as_json(headers_too_large())
        fields = [*reply.raw_headers, (b"connection", b"close")]
        head = STATUS_LINE[reply.status_code] + b"".join(b"%s: %s\r\n" % field for field in fields)
        self.transport.write(head + b"\r\n" + reply.body)
        # Closing on a client that is still sending would reset the line, and lose the refusal.
        self.transport.write_eof()
        self._hang_up_in(_SECONDS_TO_READ_REFUSAL)

    def _hang_up_in(self, seconds: float) -> None:
        self._stay_on()
        self._hang_up = self.loop.call_later(seconds, self.transport.close)

    def _stay_on(self) -> None:
        if self._hang_up:
            self._hang_up.cancel()
            self._hang_up = None
