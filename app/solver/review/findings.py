"""What a review has found so far."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

from app.solver.reasons.reason import Reason
from app.solver.review.odds import Cause, Odds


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
    # The moves up to and including the losing one, once its reason has been looked for. With them,
    # a mistake can be set up again after its game has gone another way.
    lead_up: str = ""

    @property
    def is_settled(self) -> bool:
        return self.first_lost == self.last_winnable + 1

    @property
    def cause(self) -> Cause:
        """Of the losing move."""
        if self.reason and self.reason.is_luck:
            return Cause.LUCK
        return self.odds.cause if self.odds and self.odds.is_enough else Cause.UNKNOWN

    def losing_move(self, moves: int) -> int | None:
        """Its number, from 1, in a line of that many moves."""
        return self.first_lost if self.is_settled and 0 < self.first_lost <= moves else None

    def lacks_its_reason(self, moves: int) -> bool:
        """Whether it is past that stage without having had it, as one from an old release is."""
        is_past = self.stage in (Stage.CAUSE, Stage.PAR, Stage.DONE)
        return is_past and not self.lead_up and self.losing_move(moves) is not None


FINDINGS = TypeAdapter(Findings)
