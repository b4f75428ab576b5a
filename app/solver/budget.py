"""How much CPU time, how much memory and how many states a search may use."""

from copy import copy
from math import inf
from time import process_time

# In waiting hops, of about 170 bytes each.
MOST_IN_MEMORY = 1_000_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(
        self, seconds: float, most_in_memory: int = MOST_IN_MEMORY, most_states: float = inf
    ) -> None:
        self._deadline = process_time() + seconds
        self._most_in_memory = most_in_memory
        self._most_states = most_states

    def up_to(self, states: int) -> "Budget":
        """For a first part of the work."""
        part = copy(self)
        part._most_states = min(states, self._most_states)
        return part

    def check(self, in_memory: int = 0, states: int = 0) -> None:
        too_large = in_memory > self._most_in_memory or states > self._most_states
        if too_large or process_time() > self._deadline:
            raise OutOfBudget
