"""A player's name, preferences and data."""

import re
from asyncio import wrap_future
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import Annotated

from fastapi import Form, Response
from fastapi.responses import StreamingResponse
from starlette.types import Send

from app.engine.errors import Unreadable
from app.errors import NotFound
from app.me import accounts, export
from app.people import names, players
from app.people.limits import Limit
from app.web.common.preferences import read_preferences
from app.web.common.reply import Mistyped
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.me.settings_page import settings_page

router = Router(prefix="/me")

Text = Annotated[str, Form()]

# All downloads take turns on one thread, a piece each, so many cost others no more than one does.
_downloads = ThreadPoolExecutor(1)


class _Download(StreamingResponse):
    async def stream_response(self, send: Send) -> None:
        # Its player has gone. The reply is broken off, so that no browser keeps half a file.
        with suppress(NotFound):
            await super().stream_response(send)


@router.get("")
def settings(visit: Visiting, done: str = "") -> Response:
    return settings_page(visit, done=done)


@router.post("/name")
def rename(visit: Visiting, name: Text = "", back: Text = "") -> Response:
    try:
        chosen = names.read_name(name)
    except Unreadable as refusal:
        return settings_page(visit, name=Mistyped(name, refusal))
    with visit.db.write() as tx:
        players.rename(tx, visit.enrol(tx).id, chosen)
    return _go_back(visit, back or visit.url("settings", done="name"))


@router.post("/preferences")
def choose_options(
    visit: Visiting,
    options: Annotated[tuple[str, ...], Form()] = (),
    untouched: Annotated[tuple[str, ...], Form()] = (),
    felt: Text = "",
    card_back: Text = "",
    language: Text = "",
    back: Text = "",
) -> Response:
    """A switch that is not sent is off, unless it is `untouched`. Other unsent choices stay."""
    kept = visit.preferences
    choices = (language or kept.language, felt or kept.felt, card_back or kept.card_back)
    still_on = set(kept.switches).intersection(untouched)
    visit.keep_preferences(read_preferences([*choices, *options, *still_on]))
    return _go_back(visit, back or visit.url("settings"))


@router.post("/language")
def choose_language(visit: Visiting, language: Text, back: Text = "") -> Response:
    visit.keep_preferences(read_preferences([language, *visit.preferences.options]))
    return _go_back(visit, back)


@router.get("/data")
def download(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        if not (player := visit.player(tx)):
            raise NotFound("Nothing is stored about you: you have not played on this device.")
    visit.spend(Limit.DOWNLOADS)
    return _Download(
        _in_turn(export.pieces(visit.db, player, visit.now)),
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="kabale.json"'},
    )


@router.post("/delete")
def delete(visit: Visiting) -> Response:
    with visit.db.write() as tx:
        if device := visit.device(tx, lock=True):
            accounts.delete(tx, device.player.id)
        visit.sign_out(tx)
    return visit.redirect(visit.url("settings", done="deleted"))


async def _in_turn(pieces: Iterator[str]) -> AsyncIterator[str]:
    def next_piece() -> str:
        return next(pieces, "")

    while piece := await wrap_future(_downloads.submit(copy_context().run, next_piece)):
        yield piece


def _go_back(visit: Visit, path: str) -> Response:
    """Only to a page of this site, whatever the form said."""
    home = visit.url("home_page")
    # The path may come with the prefix or without.
    page = re.fullmatch(rf"(?:{re.escape(home)}|/)(?!/)([\w/?=&,.%#-]*)", path, re.ASCII)
    return visit.redirect(home + page[1] if page else home)
