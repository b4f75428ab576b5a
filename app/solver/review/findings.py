"""What a review has found so far."""

from dataclasses import dataclass
from enum import StrEnum

from app.solver.reasons.reason import Reason
from app.solver.review.odds import Odds


class Stage(StrEnum):
    """What is to be done next, in order."""

    GLANCE = "glance"
    LOOK = "look"
    DIG = "dig"
    LAST_TRY = "last-try"
    BETTER = "better"
    REASON = "reason"
    CAUSE = "cause"
    PAR = "par"
    DONE = "done"


@dataclass(frozen=True)
class Findings:
    """A position is known by the number of moves that lead to it. It is stored as JSON.

    Every position before a winnable one is winnable, and every one after a lost one is lost. So two
    numbers tell all that is proved, and the positions between them are undecided.
    """

    # -1 if there is none.
    last_winnable: int
    # One past the last position if there is none.
    first_lost: int
    # The moves that win from the last winnable position, in notation.
    win: str = ""
    # The solver's win from the opening, if it was asked for one and found it.
    solution: str = ""
    odds: Odds | None = None
    stage: Stage = Stage.GLANCE
    # Why the losing move lost, as `win` shows it. None if no simple reason was found.
    reason: Reason | None = None

    @property
    def is_settled(self) -> bool:
        return self.first_lost == self.last_winnable + 1

    def losing_move(self, moves: int) -> int | None:
        """Its number, from 1, in a line of that many moves."""
        return self.first_lost if self.is_settled and 0 < self.first_lost <= moves else None
