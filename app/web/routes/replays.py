"""Stepping through a game as it was played."""

from fastapi import APIRouter, Response

from app.contests import leaderboard
from app.engine.view import view
from app.errors import Sealed
from app.people import players
from app.play import games, positions
from app.play.access import Viewer, access
from app.web.table import reel
from app.web.visit import Visiting

router = APIRouter()


@router.get("/replay/{game_id}")
def replay_page(visit: Visiting, game_id: str, step: int = 0) -> Response:
    with visit.db.read() as tx:
        record, viewer_id = games.find(tx, game_id, visit.now), visit.player_id(tx)
        if record.player_id == viewer_id:
            viewer = Viewer.ITS_PLAYER
        else:
            viewer = Viewer.SPECTATOR if leaderboard.is_listed(tx, game_id) else Viewer.STRANGER
        if not access(viewer, record.closes_at, visit.now).replay:
            if viewer is Viewer.STRANGER:
                raise games.no_such_game()
            raise Sealed("Other players’ replays open an hour after the day ends.")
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
