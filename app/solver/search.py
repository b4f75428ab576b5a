"""Best-first search that can be paused, so that several can share one budget."""

from collections import Counter
from heapq import heappop, heappush
from math import log2

from app.solver.state import State, Step
from app.solver.steps import Stepper

# The last step, and the trail before it.
Trail = tuple[Step, "Trail"] | None


class Search:
    def __init__(self, stepper: Stepper, start: State) -> None:
        self._stepper = stepper
        self._queue: list[tuple[float, int, State, Trail]] = [(0, 0, start, None)]
        self._reached: dict[object, int] = {}
        self._crowds: Counter[object] = Counter()
        self.size = 0

    @property
    def is_exhausted(self) -> bool:
        return not self._queue

    def advance(self, states: int) -> list[Step] | None:
        """Looks at some more states, and returns the winning steps if it finds them."""
        for _ in range(states):
            if not self._queue:
                break
            _, _, state, trail = heappop(self._queue)
            if min(state.wanted) >= 52:
                return _steps_of(trail)
            for step in self._stepper.steps(state):
                child = self._stepper.after(state, step)
                key, bits = child[:3], self._stepper.reach(child).bits
                before = self._reached.get(key)
                if before is None or bits & ~before:
                    self._reached[key] = bits | (before or 0)
                    self.size += 1
                    heappush(self._queue, (self._cost(child), -self.size, child, (step, trail)))
        return None

    def _cost(self, state: State) -> float:
        kind = held, talon, spaces = (
            sum(map(len, state.reserves)),
            len(state.talon),
            state.tableau.count(b""),
        )
        self._crowds[kind] += 1
        cost = 8 * held + talon - 5 * spaces - sum(state.wanted) / 8 - min(state.wanted) / 2
        if state.redeals_left is not None:
            cost += state.cursor / 2 - state.redeals_left * talon * 0.7
        return cost + 2 * log2(self._crowds[kind])


def _steps_of(trail: Trail) -> list[Step]:
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]
