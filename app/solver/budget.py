"""How much CPU time, how many states and how much memory a search may use."""

from math import inf
from time import thread_time

from app.solver.kernel.binding import Outcome, Progress, Search

MOST_BYTES = 180 * 2**20
# The kernel has no clock. It comes back after so many states, which take a few milliseconds.
_STATES_BETWEEN_LOOKS = 4000


class Budget:
    """The time is that of the thread that makes it."""

    def __init__(self, seconds: float = inf) -> None:
        self._deadline = thread_time() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - thread_time()

    def run(self, search: Search, until_states: float = inf) -> Progress:
        progress = search.run(0)
        while (
            progress.outcome == Outcome.UNDECIDED
            and progress.states < until_states
            and self.seconds_left > 0
        ):
            progress = search.run(int(min(until_states, progress.states + _STATES_BETWEEN_LOOKS)))
        return progress
