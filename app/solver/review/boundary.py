"""Closing in on the last position of a game that could still be won."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from time import process_time

from app.engine.actions import write_line
from app.engine.position import Position
from app.solver.analysis import Analysis, Verdict
from app.solver.budget import Budget, OutOfBudget
from app.solver.review.findings import Findings
from app.solver.search.exhaust import Exhaustion
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.solve import analysis_of, collector_paused, glance, starts_of

_SECONDS_TO_SHORTEN = 0.5


class Boundary:
    """Each method narrows `found`. Work is counted in states, and cut short on a slow machine."""

    def __init__(self, path: Sequence[Position], found: Findings, seconds: float) -> None:
        self.found = found
        self._path = path
        self._hopper = Hopper(path[0].rules)
        self._until = process_time() + seconds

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
            self._note(middle, glance(self._path[middle], states, self._seconds_left))

    def try_the_last_undecided(self, states: int) -> None:
        if not self.found.is_settled:
            index = self.found.first_lost - 1
            self._note(index, glance(self._path[index], states, self._seconds_left))

    def look_for_a_trapped_reserve(self, states: int) -> None:
        budget = Budget(self._seconds_left)

        def is_trapped(index: int) -> bool:
            starts = starts_of(self._path[index])
            if all(reserve_is_trapped(self._hopper, start, budget, states) for start in starts):
                self._note(index, Analysis(Verdict.LOST))
            return self.found.first_lost == index

        undecided = range(self.found.last_winnable + 1, self.found.first_lost)
        with suppress(OutOfBudget):
            bisect_left(undecided, True, key=is_trapped)

    def walk_back(self, states: int) -> None:
        """Most of what can follow a position can follow the next too, and is searched once."""
        search = Exhaustion(self._hopper, Budget(self._seconds_left, most_states=states))
        with collector_paused(), suppress(OutOfBudget):
            while not self.found.is_settled:
                position = self._path[index := self.found.first_lost - 1]
                win = search.find_win(starts_of(position))
                self._note(index, analysis_of(position, win, Budget(_SECONDS_TO_SHORTEN)))
                if win:
                    break

    @property
    def _seconds_left(self) -> float:
        return self._until - process_time()

    def _note(self, index: int, analysis: Analysis) -> None:
        if analysis.verdict is Verdict.WINNABLE:
            self.found = replace(self.found, last_winnable=index, win=write_line(analysis.line))
        elif analysis.verdict is Verdict.LOST:
            self.found = replace(self.found, first_lost=index)
