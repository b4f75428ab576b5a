"""Middleware that turns a bad request away, and sends a damaged link on, before any route runs."""

import asyncio
import re
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.errors import Refusal
from app.web.common import errors, links
from app.web.common.browser import Browser
from app.web.common.errors import BadRequest, CrossSite, HeadersTooLarge, TooLarge, TooSlow
from app.web.common.services import services_of

MAX_BODY_KIB = 64
MAX_HEADERS_KIB = 32
SECONDS_FOR_BODY = 30

_HOST = re.compile(r"(?:[\w.~-]{0,255}|\[[\w:.%]{2,64}\])(?::\d{0,5})?", re.ASCII)


class GuardRequests:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            _require_sound_head(request)
        except Refusal as refusal:
            # The page that says so must not be made from the headers that were refused.
            bare = Request({**scope, "headers": []})
            return await errors.refusal_response(bare, refusal)(scope, receive, send)
        if scope["method"] == "GET":
            meant = links.mended(scope["path"], scope["query_string"].decode(errors="replace"))
            prefix = services_of(request).url.prefix
            answer = RedirectResponse(prefix + meant, 303) if meant else self._app
            return await answer(scope, receive, send)
        try:
            _require_same_site(request)
            unread = [await _whole_body(request)]
        except Refusal as refusal:
            return await errors.refusal_response(request, refusal)(scope, receive, send)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)


def headers_too_large() -> HeadersTooLarge:
    return HeadersTooLarge(
        "A request’s headers hold at most %(number)s KiB together.", number=MAX_HEADERS_KIB
    )


def _require_sound_head(request: Request) -> None:
    size = sum([len(name) + len(value) for name, value in request.scope["headers"]])
    if size > MAX_HEADERS_KIB * 1024:
        raise headers_too_large()
    if not _is_host(request.headers.get("host", "")):
        raise BadRequest("The Host header is not a host’s name or address.")


def _is_host(text: str) -> bool:
    try:
        # `urlsplit` checks the port and what stands in brackets, but lets any other letter by.
        return bool(_HOST.fullmatch(text)) and urlsplit(f"//{text}").port != 0
    except ValueError:
        return False


def _require_same_site(request: Request) -> None:
    """Browsers send `Sec-Fetch-Site` only over HTTPS, and scripts send neither header."""
    if site := request.headers.get("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    elif origin := request.headers.get("origin"):
        hosts = request.headers.get("host"), urlsplit(Browser(request).origin).netloc
        is_ours = origin.partition("://")[2] in hosts
    else:
        is_ours = True
    if not is_ours:
        raise CrossSite("This request came from another site, so nothing was done.")


async def _whole_body(request: Request) -> Message:
    """FastAPI's `max_body_size` replaces any refusal with plain text, which is not our shape of
    error, and it never gives up on a body that stops coming."""
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_FOR_BODY):
            while (message := await request.receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MAX_BODY_KIB * 1024:
                    raise TooLarge("A request holds at most %(number)s KiB.", number=MAX_BODY_KIB)
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        raise TooSlow(
            "The request did not arrive within %(number)s s.", number=SECONDS_FOR_BODY
        ) from None
    return message
