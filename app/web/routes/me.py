"""A player's name, preferences, devices and data."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse

from app import accounts, players
from app.engine.errors import Unreadable
from app.errors import NotFound
from app.web import cookies
from app.web.limits import Limit
from app.web.preferences import read_preferences
from app.web.visit import Visit, Visiting

router = APIRouter(prefix="/me")

Text = Annotated[str, Form()]


@router.get("")
def settings_page(visit: Visiting, done: str = "") -> Response:
    return _page(visit, done=done)


@router.post("/name")
def rename(visit: Visiting, name: Text = "", back: Text = "/me?done=name") -> Response:
    try:
        chosen = players.read_name(name)
    except Unreadable as refusal:
        return _page(visit, 422, typed_name=name, name_refusal=refusal)
    with visit.db.write() as tx:
        players.rename(tx, visit.enrol(tx).id, chosen)
    return _go_back(visit, back)


@router.post("/preferences")
def choose_options(
    visit: Visiting, options: Annotated[tuple[str, ...], Form()] = (), back: Text = "/me"
) -> Response:
    chosen = read_preferences([visit.preferences.language or "", *options])
    visit.set_cookie(cookies.PREFERENCES, str(chosen))
    return _go_back(visit, back)


@router.post("/language")
def choose_language(visit: Visiting, language: Text, back: Text = "/") -> Response:
    chosen = read_preferences([language, *visit.preferences.options])
    visit.set_cookie(cookies.PREFERENCES, str(chosen))
    return _go_back(visit, back)


@router.post("/code")
def make_recovery_code(visit: Visiting) -> Response:
    with visit.db.write() as tx:
        player = visit.enrol(tx)
        code = accounts.new_recovery_code(tx, player.id)
    return visit.page("me.html", player=player, code=code)


@router.post("/recover")
def recover(visit: Visiting, code: Text = "") -> Response:
    visit.spend(Limit.RECOVERIES)
    try:
        with visit.db.write() as tx:
            token = accounts.recover(tx, code, visit.player(tx))
    except Unreadable as refusal:
        return _page(visit, 422, typed_code=code, code_refusal=refusal)
    visit.set_cookie(cookies.PLAYER, token)
    return visit.redirect("/me?done=recovered")


@router.get("/data")
def download(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        if not (player := visit.player(tx)):
            raise NotFound("Nothing is stored about you: you have not played on this device.")
        data = accounts.export(tx, player, visit.now)
    return JSONResponse(data, headers={"Content-Disposition": 'attachment; filename="kabale.json"'})


@router.post("/delete")
def delete(visit: Visiting) -> Response:
    with visit.db.write() as tx:
        if player := visit.player(tx):
            accounts.delete(tx, player.id)
    visit.set_cookie(cookies.PLAYER, "")
    return visit.redirect("/me?done=deleted")


def _page(visit: Visit, status: int = 200, **context: object) -> Response:
    with visit.db.read() as tx:
        return visit.page("me.html", status, player=visit.player(tx), **context)


def _go_back(visit: Visit, path: str) -> Response:
    """Only to a page of this site, whatever the form said."""
    is_local = re.fullmatch(r"/(?!/)[\w/?=&,.%#-]*", path, re.ASCII)
    return visit.redirect(path if is_local else "/")
