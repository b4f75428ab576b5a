"""The solver's front door. It sees every card."""

from math import inf
from time import thread_time

from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.kernel.binding import Layout, Outcome, Progress, Search, is_reserve_trapped
from app.solver.weights import weights_for

MOST_BYTES = 180 * 2**20
# The kernel has no clock. It comes back after so many states, which take a few milliseconds.
_STATES_BETWEEN_LOOKS = 4000
# After so many states with the reserve never emptied, the easier game gets a third as many.
_STATES_BEFORE_THE_EASIER_GAME = (3000, 60_000, 600_000)
# A sweep's many queues leave gaps in memory, and the C library keeps part of it afterwards.
_BYTES_FOR_A_SWEEP, _BYTES_AFTER_A_SWEEP = MOST_BYTES * 14 // 15, MOST_BYTES * 2 // 3


class Budget:
    """The CPU time that searches may use. It is that of the thread that makes it."""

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


def solve(position: Position, seconds: float = inf, most_states: float = inf) -> Analysis:
    """`seconds` is CPU time. Unless that runs out, the answer is the same on every machine."""
    return _decide(position, Budget(seconds), most_states, shortened=True)


def glance(position: Position, most_states: float, seconds: float = inf) -> Analysis:
    """For the verdict alone. The line is left as long as it was found."""
    return _decide(position, Budget(seconds), most_states, shortened=False)


def is_winnable(position: Position, most_states: float) -> bool:
    """False says only that no win was found."""
    return glance(position, most_states).verdict is Verdict.WINNABLE


def _decide(position: Position, budget: Budget, most_states: float, shortened: bool) -> Analysis:
    layout = Layout(position)
    with Search(weights_for(position.rules).guide, _BYTES_FOR_A_SWEEP) as sweep:
        sweep.start(layout)
        for states in _STATES_BEFORE_THE_EASIER_GAME:
            progress = budget.run(sweep, min(states, most_states))
            if progress.outcome != Outcome.UNDECIDED or budget.seconds_left <= 0:
                break
            if progress.fewest_in_reserve and is_reserve_trapped(layout, progress.states // 3):
                return Analysis(Verdict.LOST)
            if states >= most_states:
                break
        progress = budget.run(sweep, most_states)
        if progress.outcome != Outcome.OUT_OF_MEMORY:
            return analysis_of(position, sweep, shortened=shortened)
    # A whole sweep seldom misses a win, but a loss may need more states than it can hold.
    with Search(None, _BYTES_AFTER_A_SWEEP) as exhaustion:
        exhaustion.start(layout)
        budget.run(exhaustion, most_states - progress.states)
        return analysis_of(position, exhaustion, shortened=True)


def analysis_of(position: Position, search: Search, *, shortened: bool) -> Analysis:
    """What a search from the position has found so far."""
    if search.run(0).outcome == Outcome.LOST:
        return Analysis(Verdict.LOST)
    line = search.win(shortened=shortened)
    return UNDECIDED if line is None else checked_win(position, line)
