"""What a review has found so far, as its page and its call tell it."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions import DRAW, Move, read_line
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import Cause

_QUARTERS = 4


class Loss(NamedTuple):
    # From 1.
    number: int
    move: Move
    # The moves that win from the position before it.
    win: tuple[Move, ...]
    cause: Cause


@dataclass(frozen=True)
class Report:
    line: tuple[Move, ...]
    found: Findings
    # The shortest win known from the opening.
    par_line: tuple[Move, ...] | None
    # The solver does not answer. Asking again tries again.
    is_stalled: bool = False

    @property
    def is_working(self) -> bool:
        return self.found.stage is not Stage.DONE and not self.is_stalled

    @property
    def progress(self) -> float:
        return (list(Stage).index(self.found.stage) + 1) / len(Stage)

    @property
    def has_better(self) -> bool:
        """Whether the search for the better move is over."""
        return self.found.stage in (Stage.CAUSE, Stage.PAR, Stage.DONE)

    @property
    def turning_point(self) -> int:
        """The last position from which the game is known to be winnable, or else the opening."""
        return max(self.found.last_winnable, 0)

    def verdict_after(self, moves: int) -> Verdict:
        if moves <= self.found.last_winnable:
            return Verdict.WINNABLE
        return Verdict.LOST if moves >= self.found.first_lost else Verdict.UNKNOWN

    @property
    def verdict(self) -> Verdict:
        return self.verdict_after(len(self.line))

    @property
    def losing_move(self) -> Loss | None:
        if (number := self.found.losing_move(len(self.line))) is None:
            return None
        return Loss(number, self.line[number - 1], read_line(self.found.win), self.found.cause)


class MovesSpent(NamedTuple):
    """Where the moves of a win went."""

    # For each quarter of the cards, how many are home at its end, and the moves that it took.
    by_quarter: dict[int, int]
    draws: int
    moves: int


def moves_spent(opening: Position, win: tuple[Move, ...]) -> MovesSpent:
    scores = [position.score for position in play_line(opening, win)]
    by_quarter, reached = {}, 0
    for quarter in range(1, _QUARTERS + 1):
        goal = opening.rules.winning_score * quarter // _QUARTERS
        before, reached = reached, next(at for at, score in enumerate(scores) if score >= goal)
        by_quarter[goal] = reached - before
    return MovesSpent(by_quarter, win.count(DRAW), len(win))
