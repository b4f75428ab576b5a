"""What the solver says about a position."""

from dataclasses import dataclass
from enum import StrEnum

from app.engine.actions import Move
from app.engine.errors import Illegal
from app.engine.moves import play_line
from app.engine.position import Position

Line = tuple[Move, ...]


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Analysis:
    verdict: Verdict
    # The moves that win; empty unless the verdict is `winnable`.
    line: Line = ()


UNDECIDED = Analysis(Verdict.UNKNOWN)


def checked_win(position: Position, line: Line) -> Analysis:
    """`winnable` only if the engine, which knows nothing of the search, agrees."""
    try:
        wins = play_line(position, line)[-1].is_won
    except Illegal:
        wins = False
    return Analysis(Verdict.WINNABLE, line) if wins else UNDECIDED


def wins_along(start: Position, win: Line) -> dict[Position, Line]:
    """From the faces of each position on the way to what follows the last visit there."""
    return {at.faces(): win[made:] for made, at in enumerate(play_line(start, win))}
