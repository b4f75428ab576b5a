"""A search with no guide. The order of the hops matters only where there is a win to find."""

from collections.abc import Iterable

from app.solver.budget import Budget
from app.solver.search.hops import Hopper
from app.solver.search.state import State, Trail, hops_of
from app.solver.search.sweep import Win
from app.solver.search.visits import Visits

# Reading the clock takes as long as a hop.
_STATES_BETWEEN_CHECKS = 32
# Visited or waiting, in the unit of `Budget`.
STATE_IN_MEMORY = 3


class Exhaustion:
    """Quicker and smaller than `Search` at proving a loss, and far slower to find a win."""

    def __init__(self, hopper: Hopper, budget: Budget) -> None:
        self._hopper = hopper
        self._budget = budget
        self._visits = Visits(hopper)

    def find_win(self, starts: Iterable[State]) -> Win | None:
        """None is a proof of loss. After it, another call skips the states that this one saw."""
        hopper = self._hopper
        for start in starts:
            stack: list[tuple[State, Trail]] = [(start, None)]
            while stack:
                state, trail = stack.pop()
                if state.wanted == hopper.all_home:
                    return Win(start, hops_of(trail))
                if self._visits.add(state):
                    if not (states := len(self._visits)) % _STATES_BETWEEN_CHECKS:
                        self._budget.check(STATE_IN_MEMORY * (states + len(stack)), states)
                    hops = reversed(hopper.hops(state))
                    stack += [(hopper.after(state, hop), (hop, trail)) for hop in hops]
        return None
