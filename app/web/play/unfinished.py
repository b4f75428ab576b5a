"""The list of a player's unfinished games, and hiding one from it."""

from math import ceil
from typing import Annotated

from fastapi import Form, Query, Response

from app.play import unfinished
from app.web.common.routing import Router
from app.web.common.visit import Visiting

router = Router()

_GAMES_PER_PAGE = 10


@router.get("/unfinished")
def unfinished_page(
    visit: Visiting, page: Annotated[int, Query(ge=1)] = 1, dismissed: str = ""
) -> Response:
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        pages = max(ceil(unfinished.count(tx, player_id) / _GAMES_PER_PAGE), 1)
        page = min(page, pages)
        skip = (page - 1) * _GAMES_PER_PAGE
        return visit.page(
            "play/unfinished.html",
            unfinished=unfinished.newest(tx, player_id, visit.now, _GAMES_PER_PAGE, skip),
            dismissed=unfinished.dismissed(tx, dismissed, player_id, visit.now),
            page=page,
            pages=pages,
        )


@router.post("/game/{game_id}/dismissal")
def dismiss_game(
    visit: Visiting,
    game_id: str,
    dismissed: Annotated[bool, Form()] = True,
    page: Annotated[int, Form()] = 0,
) -> Response:
    with visit.db.write() as tx:
        unfinished.set_dismissed(tx, game_id, visit.player_id(tx), dismissed)
    return visit.redirect(visit.url("unfinished_page", page=page, dismissed=dismissed and game_id))
