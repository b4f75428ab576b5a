"""Choosing the course that hints take: the fair player's, unless that would throw a win away.

Hints cannot go in circles. A course of the fair player's ends with a new card seen or a higher
score, and one of the solver's with less left of the same win. Nor do they lose a game once a win is
known, since they leave one win only for another.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from app.engine.actions import DRAW
from app.engine.cards import Card
from app.engine.game import Game
from app.engine.knowledge import knowledge_of
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Analysis, Verdict
from app.solver.course import Course, rest_of
from app.solver.fair import plan, play_fairly
from app.solver.solve import solve
from app.solver.stretches import Line, stretches_of


class Advice(NamedTuple):
    # It has no stretches if there is no hint.
    course: Course
    # False if a search ran out of time, so that more might give a better course.
    is_settled: bool = True


@dataclass(frozen=True)
class Advise:
    """A task. The fair player counts states, so its thinking comes on top of `seconds`."""

    position: Position
    seen: frozenset[Card]
    # One that is known from the position, if any is.
    win: Line
    seconds: float

    @classmethod
    def after(cls, last: Course | None, game: Game, other_win: Line, seconds: float) -> Self:
        """The last course's win comes first, since changing between two wins can go in circles."""
        win = last.win_from(game.position) if last else ()
        return cls(game.position, game.seen, win or other_win, seconds)

    def run(self) -> Advice:
        position, seen = self.position, self.seen
        if position.is_won:
            return Advice(Course(position, seen, Verdict.WINNABLE))
        if self.win and _is_all_seen(position, seen):
            return Advice(along_win(position, seen, self.win))
        line = plan(knowledge_of(position, seen)).line
        after = self._after(line) if line else Analysis(Verdict.LOST)
        if after.verdict is Verdict.WINNABLE:
            return Advice(self._fair_course(line, after))
        now = (
            Analysis(Verdict.WINNABLE, self.win) if self.win else solve(position, self.seconds / 2)
        )
        if now.line:
            return Advice(along_win(position, seen, now.line), after.verdict is Verdict.LOST)
        if now.verdict is after.verdict is Verdict.UNKNOWN:
            return Advice(self._fair_course(line, after), is_settled=False)
        return Advice(Course(position, seen, now.verdict), now.verdict is Verdict.LOST)

    def _after(self, line: Line) -> Analysis:
        """Whether the game can be won once the fair player's plan is made."""
        end = play_line(self.position, line)[-1]
        if (rest := rest_of(self.position, self.win, end)) or end.is_won:
            return Analysis(Verdict.WINNABLE, rest)
        analysis = solve(end, self.seconds / 2)
        # A deal has a level only if the fair player wins it, so there this proof never fails.
        if analysis.verdict is Verdict.UNKNOWN and (game := play_fairly(end, self.seen)).is_won:
            return Analysis(Verdict.WINNABLE, game.line)
        return analysis

    def _fair_course(self, line: Line, after: Analysis) -> Course:
        stretches = stretches_of(self.position, self.seen, line)
        return Course(self.position, self.seen, after.verdict, stretches, True, after.line)


def along_win(position: Position, seen: frozenset[Card], win: Line) -> Course:
    """While a card is unseen it covers one card's move, so the fair player soon has another try."""
    course = Course(position, seen, Verdict.WINNABLE)
    if _is_all_seen(position, seen):
        return replace(course, stretches=stretches_of(position, seen, win), is_fair=True)
    draws = next(made for made, move in enumerate(win) if move != DRAW)
    first = stretches_of(position, seen, win[: draws + 1])[0]
    return replace(course, stretches=(first,), rest=win[len(first.line) :])


def _is_all_seen(position: Position, seen: frozenset[Card]) -> bool:
    return len(seen) == len(position.rules.cards)
