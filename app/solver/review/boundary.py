"""Closing in on the last position of a game that could still be won."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from app.engine.actions import write_line
from app.engine.position import Position
from app.solver.analysis import Analysis, Verdict
from app.solver.kernel.binding import Layout, Search, is_reserve_trapped
from app.solver.review.findings import Findings
from app.solver.solve import MOST_BYTES, Budget, analysis_of, glance


class Boundary:
    """Each method narrows `found`. Work is counted in states, and cut short on a slow machine."""

    def __init__(self, path: Sequence[Position], found: Findings, seconds: float = inf) -> None:
        self.found = found
        self._path = path
        self._budget = Budget(seconds)

    def bisect(self, states: int, searches: int) -> None:
        """An undecided position leaves a gap on each side. The wider outer gap is tried next."""
        tried: set[int] = set()
        for _ in range(searches):
            low, high = self.found.last_winnable, self.found.first_lost
            undecided = sorted(index for index in tried if low < index < high)
            gaps = [(low, undecided[0]), (undecided[-1], high)] if undecided else [(low, high)]
            start, stop = max(gaps, key=lambda gap: gap[1] - gap[0])
            if stop - start <= 1:
                break
            tried.add(middle := (start + stop) // 2)
            self._note(middle, glance(self._path[middle], states, self._budget.seconds_left))

    def try_the_last_undecided(self, states: float) -> None:
        if not self.found.is_settled:
            index = self.found.first_lost - 1
            self._note(index, glance(self._path[index], states, self._budget.seconds_left))

    def look_for_a_trapped_reserve(self, states: int) -> None:
        def is_trapped(index: int) -> bool:
            layout = Layout(self._path[index])
            if self._budget.seconds_left > 0 and is_reserve_trapped(layout, states):
                self._note(index, Analysis(Verdict.LOST))
            return self.found.first_lost == index

        bisect_left(
            range(self.found.last_winnable + 1, self.found.first_lost), True, key=is_trapped
        )

    def walk_back(self, states: float) -> None:
        """Most of what can follow a position can follow the next too, and is searched once."""
        with Search(None, MOST_BYTES) as search:
            while not self.found.is_settled:
                position = self._path[index := self.found.first_lost - 1]
                search.start(Layout(position))
                self._budget.run(search, states)
                self._note(index, analysis := analysis_of(position, search, shortened=True))
                if analysis.verdict is not Verdict.LOST:
                    break

    def _note(self, index: int, analysis: Analysis) -> None:
        if analysis.verdict is Verdict.WINNABLE:
            self.found = replace(self.found, last_winnable=index, win=write_line(analysis.line))
        elif analysis.verdict is Verdict.LOST:
            self.found = replace(self.found, first_lost=index)
