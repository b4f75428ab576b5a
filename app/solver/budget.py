"""How much CPU time and memory a search may use."""

from time import process_time

# In waiting steps, of about 170 bytes each.
MOST_IN_MEMORY = 1_000_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, seconds: float, most_in_memory: int = MOST_IN_MEMORY) -> None:
        self._deadline = process_time() + seconds
        self._most_in_memory = most_in_memory

    def check(self, in_memory: int = 0) -> None:
        if in_memory > self._most_in_memory or process_time() > self._deadline:
            raise OutOfBudget
