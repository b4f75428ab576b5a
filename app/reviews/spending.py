"""Where the moves of a win went."""

from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.moves import play_line
from app.engine.position import Position

_QUARTERS = 4


class Spending(NamedTuple):
    # For each quarter of the cards, how many are home at its end, and the moves that it took.
    by_quarter: dict[int, int]
    draws: int
    moves: int


def spending(opening: Position, win: tuple[Move, ...]) -> Spending:
    scores = [position.score for position in play_line(opening, win)]
    by_quarter, reached = {}, 0
    for quarter in range(1, _QUARTERS + 1):
        goal = opening.rules.winning_score * quarter // _QUARTERS
        before, reached = reached, next(at for at, score in enumerate(scores) if score >= goal)
        by_quarter[goal] = reached - before
    return Spending(by_quarter, win.count(DRAW), len(win))
