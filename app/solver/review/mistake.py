"""A move that is proved to have lost, and the player's tries at a better one."""

from collections.abc import Set
from dataclasses import dataclass

from app.engine.actions import DRAW, Move, read_line
from app.engine.cards import Card
from app.engine.game import Game
from app.engine.moves import play, play_line
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.reasons.finder import BRISK, explain
from app.solver.reasons.reason import Reason
from app.solver.reasons.steps import Line
from app.solver.review.findings import Findings
from app.solver.solve import solve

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
class Tried:
    # Of the position after the move.
    verdict: Verdict
    # If it is winnable: a win that begins with the move.
    win: Line = ()
    # If it is lost.
    mistake: Mistake | None = None


@dataclass(frozen=True)
class TryMove:
    """A task: judges another move in the position before a mistake.

    Making one of an illegal move raises `Illegal`, so that it never gets to the queue.
    """

    mistake: Mistake
    move: Move
    seconds: float = 0.25

    def __post_init__(self) -> None:
        play(self.mistake.before, self.move)

    def run(self) -> Tried:
        known = self.mistake
        # These two are proved already, perhaps by a far longer search.
        after = play(known.before, self.move)
        if after == play(known.before, known.move):
            return Tried(Verdict.LOST, mistake=known)
        if after == play(known.before, known.win[0]):
            return Tried(Verdict.WINNABLE, known.win)
        analysis = solve(after, most_states=STATES_FOR_A_TRY)
        if analysis.verdict is Verdict.LOST:
            mistake = with_reason(known.before, self.move, known.win, known.seen)
            return Tried(Verdict.LOST, mistake=mistake)
        if analysis.verdict is Verdict.WINNABLE:
            return Tried(Verdict.WINNABLE, (self.move, *analysis.line))
        return Tried(Verdict.UNKNOWN)
