"""What a review has found so far, as its page and its call tell it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.actions import DRAW, read_line
from app.engine.game import Game
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Line, Verdict
from app.solver.reasons.reason import Mistake
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import Cause

_QUARTERS = 4


class Loss(NamedTuple):
    # From 1.
    number: int
    mistake: Mistake
    cause: Cause


@dataclass(frozen=True)
class Report:
    game: Game
    found: Findings
    # The shortest win known from the opening.
    par_line: Line | None
    # The solver does not answer. Asking again tries again.
    is_stalled: bool = False

    @cached_property
    def line(self) -> Line:
        return self.game.line()

    @property
    def is_working(self) -> bool:
        return self.found.stage is not Stage.DONE and not self.is_stalled

    @property
    def progress(self) -> float:
        return (list(Stage).index(self.found.stage) + 1) / len(Stage)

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

    @cached_property
    def losing_move(self) -> Loss | None:
        found, game = self.found, self.game
        if (number := found.losing_move(len(self.line))) is None:
            return None
        *earlier, move = self.line[:number]
        before, seen = (
            play_line(game.opening, earlier)[-1],
            game.seen_before_each_move()[number - 1],
        )
        mistake = Mistake(before, move, read_line(found.win), found.reason, seen)
        return Loss(number, mistake, found.cause)

    @property
    def explained_loss(self) -> Loss | None:
        """The losing move, once all that there is to say of it has been worked out."""
        return self.losing_move if self.found.stage in (Stage.PAR, Stage.DONE) else None


class MovesSpent(NamedTuple):
    """Where the moves of a win went."""

    # For each quarter of the cards, how many are home at its end, and the moves that it took.
    by_quarter: dict[int, int]
    draws: int
    moves: int


def moves_spent(opening: Position, win: Line) -> MovesSpent:
    scores = [position.score for position in play_line(opening, win)]
    by_quarter, reached = {}, 0
    for quarter in range(1, _QUARTERS + 1):
        goal = opening.rules.winning_score * quarter // _QUARTERS
        before, reached = reached, next(at for at, score in enumerate(scores) if score >= goal)
        by_quarter[goal] = reached - before
    return MovesSpent(by_quarter, win.count(DRAW), len(win))
