"""Choosing the line that hints take: the fair player's, unless that would throw a win away.

Hints cannot go in circles. A line of the fair player's ends with a new card seen or a higher
score, and one of the solver's with less left of the same win. Nor do they lose a game once a win is
known, since they leave one win only for another.
"""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions import DRAW
from app.engine.cards import Card
from app.engine.knowledge import knowledge_of
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.fair import plan, play_fairly
from app.solver.hint_line import HintLine
from app.solver.solve import solve
from app.solver.stretches import Line, stretches_of

# The fair player's whole game would hold up the quick questions behind a shorter turn.
_LEAST_SECONDS_FOR_A_FAIR_GAME = 1.0


class Advice(NamedTuple):
    # Of the position. Its win begins with the hint line.
    analysis: Analysis
    hint_line: HintLine | None = None
    # False if a search ran out of time, so that more might give a better line.
    is_settled: bool = True


@dataclass(frozen=True)
class Advise:
    """A task, for a game that is not won. The fair player's thinking comes on top of `seconds`."""

    position: Position
    seen: frozenset[Card]
    # The one that was found last, if it passes through the position. Changing between two wins can
    # go in circles.
    win: Line
    seconds: float

    def run(self) -> Advice:
        position, seen = self.position, self.seen
        if self.win and is_all_seen(position, seen):
            return along_win(position, seen, self.win)
        line = plan(knowledge_of(position, seen)).line
        after = self._after(line) if line else Analysis(Verdict.LOST)
        fair = HintLine(position, seen, stretches_of(position, seen, line), is_fair=True)
        if after.verdict is Verdict.WINNABLE:
            return Advice(Analysis(Verdict.WINNABLE, line + after.line), fair)
        now = (
            Analysis(Verdict.WINNABLE, self.win) if self.win else solve(position, self.seconds / 2)
        )
        if now.line:
            is_settled = after.verdict is Verdict.LOST
            return along_win(position, seen, now.line)._replace(is_settled=is_settled)
        if now.verdict is after.verdict is Verdict.UNKNOWN:
            return Advice(UNDECIDED, fair, is_settled=False)
        return Advice(now, is_settled=now.verdict is Verdict.LOST)

    def _after(self, line: Line) -> Analysis:
        """Whether the game can be won once the fair player's plan is made."""
        end = play_line(self.position, line)[-1]
        if (rest := rest_of(self.position, self.win, end)) or end.is_won:
            return Analysis(Verdict.WINNABLE, rest)
        analysis = solve(end, self.seconds / 2)
        if analysis != UNDECIDED or self.seconds < _LEAST_SECONDS_FOR_A_FAIR_GAME:
            return analysis
        # A deal has a level only if the fair player wins it, so there this proof never fails.
        game = play_fairly(end, self.seen)
        return Analysis(Verdict.WINNABLE, game.line) if game.is_won else UNDECIDED


def along_win(position: Position, seen: frozenset[Card], win: Line) -> Advice:
    """While a card is unseen it covers one card's move, so the fair player soon has another try."""
    if is_fair := is_all_seen(position, seen):
        stretches = stretches_of(position, seen, win)
    else:
        draws = next(made for made, move in enumerate(win) if move != DRAW)
        stretches = stretches_of(position, seen, win[: draws + 1])[:1]
    return Advice(Analysis(Verdict.WINNABLE, win), HintLine(position, seen, stretches, is_fair))


def rest_of(start: Position, line: Line, position: Position) -> Line:
    """What follows the line's last visit to the position. Empty if it makes none."""
    faces, path = position.faces(), play_line(start, line)
    visits = [made for made, at in enumerate(path) if at.faces() == faces]
    return line[visits[-1] :] if visits else ()


def is_all_seen(position: Position, seen: frozenset[Card]) -> bool:
    return len(seen) == len(position.rules.cards)
