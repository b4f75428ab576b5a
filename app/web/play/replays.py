"""Stepping through a game as it was played."""

from fastapi import Response

from app.contests import watching
from app.engine.view import view
from app.people import players
from app.play import games, positions
from app.web.common.routing import Router
from app.web.common.visit import Visiting
from app.web.play import reel

router = Router()


@router.get("/replay/{game_id}")
def replay_page(visit: Visiting, game_id: str, step: int = 0) -> Response:
    with visit.db.read() as tx:
        record = watching.watchable(tx, game_id, visit.player_id(tx), visit.now)
        saved = games.load(tx, game_id, record.player_id, visit.now)
        step = min(max(step, 0), record.step)
        before = positions.at_step(tx, game_id, saved.game.opening, max(step - 1, 0))
        frame = reel.after(before, positions.logged_actions(tx, game_id, step, step))
        name = players.name_of(tx, record.player_id)
    return visit.page(
        "play/replay/reply.html" if visit.is_htmx else "play/replay/page.html",
        view=view(frame.game),
        played=frame.played,
        record=record,
        last_step=record.step,
        name=name,
    )
