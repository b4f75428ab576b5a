"""Settings: a player's name, preferences and data."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import Form, Response
from fastapi.responses import StreamingResponse
from starlette.types import Send

from app.engine.errors import Unreadable
from app.errors import NotFound
from app.me import service
from app.web.common.door import open_to_strangers
from app.web.common.preferences import SWITCHES, read_preferences
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Replying, Router, Text, Visiting

router = Router(prefix="/me")

# Downloads take turns, a piece each, so many cost other players no more than one does.
_one_at_a_time = CapacityLimiter(1)


class _Download(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        # Its player has gone. The reply is broken off, so that no browser keeps half a file.
        with suppress(NotFound):
            await super().stream_response(send)


@router.get("")
def settings(reply: Replying, done: str = "") -> Response:
    return settings_page(reply, done=done)


def settings_page(reply: Reply, status: int = 200, **context: object) -> Response:
    is_host = reply.browser.is_host()
    ways_in = service.ways_in(reply.to)
    return reply.page("me/settings.html", status, is_host=is_host, **vars(ways_in), **context)


@router.post("/name")
def rename(visitor: Visiting, reply: Replying, name: Text = "", back: Text = "") -> Response:
    try:
        service.rename(visitor, name)
    except Unreadable as refusal:
        return settings_page(reply, 422, bad_name=Mistyped(name, refusal))
    return _go_back(reply, back or reply.url("settings", done="name"))


@router.post("/preferences")
@open_to_strangers
def choose_preferences(
    reply: Replying,
    options: Annotated[tuple[str, ...], Form()] = (),
    felt: Text = "",
    card_back: Text = "",
    letters: Text = "",
    language: Text = "",
    changed: Text = "",
    back: Text = "",
) -> Response:
    """htmx names the choices that were `changed`, since another tab may have changed the rest."""
    browser, kept = reply.browser, reply.browser.preferences
    meant = changed.split() if browser.is_htmx else [*SWITCHES, *filter(None, (felt, card_back))]
    # Until they are changed, the letters follow the language.
    has_new_letters = letters not in ("", browser.letters) and (
        letters in meant or not browser.is_htmx
    )
    words = [
        letters if has_new_letters else kept.letters,
        language or kept.language,
        felt if felt in meant else kept.felt,
        card_back if card_back in meant else kept.card_back,
        *set(options).intersection(meant),
        *set(kept.switches).difference(meant),
    ]
    browser.keep_preferences(read_preferences(words))
    if not browser.is_htmx:
        return _go_back(reply, back or reply.url("settings"))
    if language or has_new_letters:
        return Response(headers={"HX-Refresh": "true"})
    return reply.page("me/preferences_saved.html")


@router.post("/language")
@open_to_strangers
def choose_language(reply: Replying, language: Text, back: Text = "") -> Response:
    reply.browser.keep_preferences(read_preferences([language, *reply.browser.preferences.options]))
    return _go_back(reply, back)


@router.get("/data")
def download(visitor: Visiting) -> Response:
    return _Download(
        _in_turn(service.download(visitor)),
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="kabale.json"'},
    )


@router.post("/delete")
def delete(visitor: Visiting, reply: Replying) -> Response:
    service.delete(visitor)
    return reply.redirect(reply.url("settings", done="deleted"))


async def _in_turn(pieces: Iterator[str]) -> AsyncIterator[str]:
    while piece := await to_thread.run_sync(lambda: next(pieces, ""), limiter=_one_at_a_time):
        yield piece


def _go_back(reply: Reply, path: str) -> Response:
    """Only to a page of this site, whatever the form said."""
    home = reply.url("home_page")
    # The path may come with the prefix or without.
    page = re.fullmatch(rf"(?:{re.escape(home)}|/)(?!/)([\w/?=&,.%#-]*)", path, re.ASCII)
    return reply.redirect(home + page[1] if page else home)
