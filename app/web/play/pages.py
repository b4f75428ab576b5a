"""A player's game, and its moves."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.errors import Illegal, Unreadable
from app.errors import GameTooLong, Stale
from app.help import par
from app.play import games
from app.play import service as playing
from app.web.common.routing import Router
from app.web.common.visit import Visiting
from app.web.play import shown
from app.web.play.cookie_check import require_cookie, was_just_sent_to

router = Router()


@router.post("/game/{game_id}/actions")
def take_action(
    visit: Visiting, game_id: str, step: Annotated[int, Form()], action: Annotated[str, Form()]
) -> Response:
    require_cookie(visit)
    try:
        played = playing.take_action(visit, visit.services.solver, game_id, step, action)
    except (Unreadable, Illegal, Stale, GameTooLong) as refusal:
        return shown.show_refusal(
            visit, shown.of_game(visit, playing.own_game(visit, game_id)), refusal
        )
    return shown.show_played(visit, played)


@router.get("/game/{game_id}")
def game_page(visit: Visiting, game_id: str) -> Response:
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        record = games.find(tx, game_id, visit.now)
        if was_just_sent_to(visit, record):
            require_cookie(visit)
        # Only those who were sent a challenge's link may have it.
        public = None if record.challenge else visit.url.public(record)
        if record.player_id != player_id and public:
            return visit.redirect(public)
        saved = games.load(tx, game_id, player_id, visit.now)
    return shown.show(visit, shown.of_game(visit, saved))


@router.get("/game/{game_id}/table")
def catch_up(visit: Visiting, game_id: str, step: int | None = None) -> Response:
    """For a page that has been away: the whole table, unless the game is still at its step."""
    require_cookie(visit)
    saved = playing.own_game(visit, game_id)
    if saved.record.step == step:
        return Response(status_code=204)
    return shown.show(visit, shown.of_game(visit, saved))


@router.post("/game/{game_id}/par")
def find_par(visit: Visiting, game_id: str) -> Response:
    require_cookie(visit)
    saved = playing.own_game(visit, game_id)
    record = par.find(visit.visitor, visit.asker, saved)
    return visit.page("help/par.html", record=record, length=len(saved.game.line()))


@router.get("/game/{game_id}/actions")
@router.get("/game/{game_id}/help")
def back_to_game(visit: Visiting, game_id: str) -> Response:
    """Without JavaScript, these addresses can be left in the address bar."""
    with visit.db.read() as tx:
        return visit.redirect(visit.url.game(games.find(tx, game_id, visit.now)))
