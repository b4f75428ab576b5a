"""The list of a player's unfinished games, and hiding one from it."""

from typing import Annotated

from fastapi import Query, Response

from app.play import service
from app.web.common.routing import Number, Replying, Router, Visiting, Yes

router = Router()


@router.get("/unfinished")
def unfinished_page(
    visitor: Visiting, reply: Replying, page: Annotated[int, Query(ge=1)] = 1, dismissed: str = ""
) -> Response:
    listed = service.unfinished_games(visitor, page, dismissed)
    return reply.page("play/unfinished.html", listed=listed)


@router.post("/game/{game_id}/dismissal")
def dismiss_game(
    visitor: Visiting,
    reply: Replying,
    game_id: str,
    dismissed: Yes = True,
    page: Number = 0,
) -> Response:
    service.set_dismissed(visitor, game_id, dismissed)
    return reply.redirect(reply.url("unfinished_page", page=page, dismissed=dismissed and game_id))
