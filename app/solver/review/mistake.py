"""A move that is proved to have lost, with its reason and a line that does better."""

from collections.abc import Set
from dataclasses import dataclass

from app.engine.actions import DRAW, Move, read_line
from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.reasons.finder import BRISK, explain
from app.solver.reasons.reason import Reason
from app.solver.reasons.steps import Line
from app.solver.review.findings import Findings

# About a fifth of a second, so that a player's try counts as a quick question.
STATES_FOR_A_TRY = 150_000


@dataclass(frozen=True)
class Mistake:
    before: Position
    move: Move
    # From `before`. It begins with the better move.
    win: Line
    reason: Reason | None
    # What the player had seen by then. None if every card was open.
    seen: Set[Card] | None = None

    @property
    def shown(self) -> Line:
        """The win as far as the difference. Without a reason, as far as its first card."""
        if self.reason:
            return self.win[: self.reason.shown]
        return self.win[: next(n for n, move in enumerate(self.win, start=1) if move != DRAW)]


def mistake_in(game: Game, found: Findings) -> Mistake | None:
    """For the findings of a review of the game as it stands."""
    line = game.line()
    if (number := found.losing_move(len(line))) is None:
        return None
    before = play_line(game.opening, line[: number - 1])[-1]
    seen = game.seen_before_each_move()[number - 1]
    return Mistake(before, line[number - 1], read_line(found.win), found.reason, seen)


def with_reason(before: Position, move: Move, win: Line, seen: Set[Card] | None = None) -> Mistake:
    if found := explain(before, move, win, seen, BRISK):
        return Mistake(before, move, found.win, found.reason, seen)
    return Mistake(before, move, win, None, seen)


@dataclass(frozen=True)
class FindReason:
    """A task: why another move loses, in the position before a mistake."""

    known: Mistake
    move: Move
    seconds: float = 0.25

    def run(self) -> Mistake:
        return with_reason(self.known.before, self.move, self.known.win, self.known.seen)
