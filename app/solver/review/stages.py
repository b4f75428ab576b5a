"""A review as a series of short tasks. Each takes the findings so far and adds to them."""

from collections.abc import Set
from dataclasses import dataclass, replace
from math import inf
from time import thread_time

from app.engine.actions import read_line, write_line
from app.engine.cards import Card
from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.reasons.finder import explain
from app.solver.reasons.reason import Mistake
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import Odds, with_another_shuffle
from app.solver.solve import solve

_SECONDS = {Stage.LOOK: 3.0, Stage.DIG: 8.0, Stage.LAST_TRY: 3.0, Stage.REASON: 3.0}
_USUAL_SECONDS = 1.0


@dataclass(frozen=True)
class Review:
    opening: Position
    line: Line
    # For each move, the cards that the player had seen when they made it.
    seen: tuple[Set[Card], ...]
    found: Findings
    knows_par: bool
    # Which shuffles to use. Only a benchmark asks for others.
    series: int = 0

    @property
    def seconds(self) -> float:
        return _SECONDS.get(self.found.stage, _USUAL_SECONDS)

    def run(self) -> Findings:
        found, path = self.found, play_line(self.opening, self.line)
        match found.stage:
            case Stage.GLANCE | Stage.LOOK | Stage.DIG | Stage.LAST_TRY:
                found = self._narrow(Boundary(path, found, self.seconds))
            case Stage.BETTER:
                found = self._tidy(path[found.last_winnable])
            case Stage.REASON:
                found = self._with_reason(path[found.last_winnable])
            case Stage.CAUSE:
                found = replace(found, odds=self._more_odds(path))
                if found.odds and found.odds.wants_more:
                    return found
            case Stage.PAR:
                found = replace(found, solution=write_line(solve(self.opening, self.seconds).line))
        return self.moved_on(found, after=found.stage)

    def moved_on(self, found: Findings, after: Stage | None = None) -> Findings:
        """At the next stage that has anything to do."""
        has_losing_move = found.losing_move(len(self.line)) is not None
        is_needed = {
            Stage.BETTER: has_losing_move,
            Stage.REASON: has_losing_move,
            Stage.CAUSE: has_losing_move,
            Stage.PAR: not (self.knows_par or found.solution) and found.first_lost > 0,
            Stage.DONE: True,
        }
        stages = list(Stage)[list(Stage).index(after) + 1 if after else 0 :]
        return replace(
            found,
            stage=next(stage for stage in stages if is_needed.get(stage, not found.is_settled)),
        )

    def _narrow(self, boundary: Boundary) -> Findings:
        """Most games need only the first of these."""
        match self.found.stage:
            case Stage.GLANCE:
                boundary.bisect(states=10_000, searches=14)
            case Stage.LOOK:
                boundary.try_the_last_undecided(states=60_000)
                boundary.look_for_a_trapped_reserve(states=100_000)
                boundary.walk_back(states=400_000)
                boundary.bisect(states=100_000, searches=4)
            case Stage.DIG:
                boundary.walk_back(states=inf)
            case _:
                boundary.try_the_last_undecided(states=inf)
        return boundary.found

    def _tidy(self, last_winnable: Position) -> Findings:
        """A glance's win may begin with a move that has no point."""
        win = solve(last_winnable, self.seconds).line
        return replace(self.found, win=write_line(win)) if win else self.found

    def _with_reason(self, last_winnable: Position) -> Findings:
        index, win = self.found.last_winnable, read_line(self.found.win)
        mistake = explain(Mistake(last_winnable, self.line[index], win, seen=self.seen[index]))
        return replace(
            self.found,
            win=write_line(mistake.win),
            reason=mistake.reason,
            lead_up=write_line(self.line[: index + 1]),
            # Any odds so far are those of the win's first move.
            odds=self.found.odds if mistake.win[0] == win[0] else None,
        )

    def _more_odds(self, path: list[Position]) -> Odds:
        index = self.found.last_winnable
        moves = self.line[index], read_line(self.found.win)[0]
        # Among several draws in one action, the better move may play a card that only they showed.
        seen = {*self.seen[index], *path[index].face_up_cards()}
        odds = self.found.odds or Odds(unseen=len(self.opening.rules.cards) - len(seen))
        until = thread_time() + self.seconds / 2
        while odds.wants_more and thread_time() < until:
            odds = with_another_shuffle(odds, path[index], seen, moves, self.series)
        return odds
