"""The search for a win. If it runs out of hops to try, there is none."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from app.solver.budget import Budget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.state import Hop, State, Trail, hops_of
from app.solver.search.visits import Visits

# A state that is kept takes about as much memory as this many waiting hops.
HOPS_PER_STATE = 4


class Win(NamedTuple):
    start: State
    hops: list[Hop]


# Where the line started, how it went on, the state that it came to, and the hops from there.
Node = tuple[State, Trail, State, list[Hop]]
# A hop's cost, a number that lets the newest win a tie, the hop, and where it starts.
Waiting = tuple[float, int, Hop, Node]


class Search:
    """Keeps a queue for each depth, and sweeps them again and again, best hop first.

    One sweep follows a promising line to its end. With a single queue the search would then
    drown in that line's variations; here the early choices get as many tries as the late ones.
    """

    def __init__(self, hopper: Hopper, guide: Guide, budget: Budget) -> None:
        self._hopper = hopper
        self._guide = guide
        self._budget = budget
        self._queues: list[list[Waiting]] = []
        self._visits = Visits(hopper)

    def find_win(self, starts: Iterable[State]) -> Win | None:
        """None is a proof that every start is lost. Raises `OutOfBudget` if it cannot tell."""
        for start in starts:
            if start.wanted == self._hopper.all_home:
                return Win(start, [])
            self._visits.add(start)
            self._queue_hops(0, start, None, start, [])
        while any(self._queues):
            for depth, queue in enumerate(self._queues):
                # A hop to a state already visited does not count as this depth's try.
                while queue:
                    _, _, hop, (start, trail, before, rivals) = heappop(queue)
                    state = self._hopper.after(before, hop)
                    if state.wanted == self._hopper.all_home:
                        return Win(start, hops_of((hop, trail)))
                    if self._visits.add(state):
                        self._queue_hops(depth + 1, start, (hop, trail), state, rivals)
                        break
            waiting = sum(map(len, self._queues))
            self._budget.check(waiting + HOPS_PER_STATE * self.states, self.states)
        return None

    @property
    def states(self) -> int:
        """How many different arrangements of the cards have been visited."""
        return len(self._visits)

    def best_score(self) -> int:
        return self._visits.best_score()

    def _queue_hops(
        self, depth: int, start: State, trail: Trail, state: State, passed_over: list[Hop]
    ) -> None:
        """Most hops are never taken, so the states that they lead to are not worked out yet."""
        if depth == len(self._queues):
            self._queues.append([])
        queue = self._queues[depth]
        hops = self._hopper.hops(state)
        node, newest = (start, trail, state, hops), -len(self._visits)
        for cost, hop in self._guide.costs(state, hops, passed_over):
            heappush(queue, (cost, newest, hop, node))
