"""Stepping through a game as it was played."""

from fastapi import APIRouter, Response

from app import games, leaderboard, players
from app.engine.game import act, begin
from app.engine.view import view
from app.errors import Sealed
from app.web import table
from app.web.visit import Visiting

router = APIRouter()


@router.get("/replay/{game_id}")
def replay_page(visit: Visiting, game_id: str, step: int = 0) -> Response:
    with visit.db.read() as tx:
        record, viewer_id = games.find(tx, game_id, visit.now), visit.player_id(tx)
        is_listed = record.player_id != viewer_id and leaderboard.is_listed(tx, game_id)
        if is_listed and record.sealed:
            raise Sealed("Other players’ replays open an hour after the day ends.")
        saved = games.load(tx, game_id, record.player_id if is_listed else viewer_id, visit.now)
        log = games.logged_actions(tx, game_id, 1, min(max(step, 0), record.step))
        name = players.name_of(tx, record.player_id)
    before = game = begin(saved.game.opening)
    for action in log:
        before, game = game, act(game, action)
    return visit.page(
        "replay/reply.html" if visit.is_htmx else "replay/page.html",
        view=view(game),
        record=record,
        name=name,
        played=table.as_seen(before, log[-1]) if log else None,
    )
