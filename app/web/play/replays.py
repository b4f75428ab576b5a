"""Stepping through a game: as it was played, or along a review's or a solution's line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from fastapi import Response

from app.engine.actions import Action, Move
from app.engine.game import Game, act, begin
from app.engine.position import Position
from app.engine.view import view
from app.play import service
from app.web.common.routing import Replying, Router, Visiting
from app.web.play.news import Seen, as_seen

router = Router()


@dataclass(frozen=True)
class Frame:
    game: Game
    # What led here. None at the opening.
    played: Seen | None


@router.get("/replay/{game_id}")
def replay_page(visitor: Visiting, reply: Replying, game_id: str, step: int = 0) -> Response:
    found = service.replay(visitor, game_id, step)
    frame = _frame_after(found.before, found.actions)
    return reply.page(
        "play/replay/reply.html" if reply.browser.is_htmx else "play/replay/page.html",
        view=view(frame.game),
        played=frame.played,
        record=found.record,
        last_step=found.record.step,
        name=found.player_name,
    )


def frame_along(opening: Position, line: tuple[Move, ...], step: int) -> Frame:
    return _frame_after(begin(opening), line[: max(step, 0)])


def _frame_after(before: Game, actions: Sequence[Action]) -> Frame:
    if not actions:
        return Frame(before, None)
    before = reduce(act, actions[:-1], before)
    return Frame(act(before, actions[-1]), as_seen(before, actions[-1]))
