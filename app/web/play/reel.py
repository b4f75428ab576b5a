"""One frame of a game that is being watched: a replay, a review or a solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from app.engine.actions import Action, Move
from app.engine.game import Game, act, begin
from app.engine.position import Position
from app.web.play.news import Seen
from app.web.play.shown import as_seen


@dataclass(frozen=True)
class Frame:
    game: Game
    # What led here. None at the opening.
    played: Seen | None


def after(before: Game, actions: Sequence[Action]) -> Frame:
    if not actions:
        return Frame(before, None)
    before = reduce(act, actions[:-1], before)
    return Frame(act(before, actions[-1]), as_seen(before, actions[-1]))


def along(opening: Position, line: tuple[Move, ...], step: int) -> Frame:
    return after(begin(opening), line[: max(step, 0)])
