"""Proving a loss with no guide. The order of the hops matters only where there is a win."""

from collections.abc import Iterable

from app.solver.search.hops import Hopper
from app.solver.search.state import State
from app.solver.search.visits import Visits


class DeadEnds:
    """Three times as fast as `Search` and a quarter of its size, but poor at finding wins."""

    def __init__(self, hopper: Hopper, most_states: int) -> None:
        self._hopper = hopper
        self._most_states = most_states
        self._visits = Visits(hopper)

    def take_in(self, starts: Iterable[State]) -> bool:
        """True is a proof that every start is lost. After a False, start afresh."""
        hopper, stack = self._hopper, list(starts)
        while stack:
            if self._visits.add(state := stack.pop()):
                if state.wanted == hopper.all_home or len(self._visits) > self._most_states:
                    return False
                stack += [hopper.after(state, hop) for hop in reversed(hopper.hops(state))]
        return True
