"""The search for a win. If it runs out of hops to try, there is none."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from app.solver.budget import Budget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.state import Hop, State, Trail, hops_of
from app.solver.search.visits import Visits

# A state that is kept takes about as much memory as this many waiting hops.
HOPS_PER_STATE = 4
# A line can shuffle runs between piles all but for ever, and the budget is checked between sweeps.
# So the first sweep stops at this depth, and each later one may go one deeper.
_FIRST_DEPTH_LIMIT = 500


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

    def __init__(self, hopper: Hopper, guide: Guide, starts: Iterable[State]) -> None:
        self._hopper = hopper
        self._guide = guide
        self._queues: list[list[Waiting]] = []
        self._depth_limit = _FIRST_DEPTH_LIMIT
        self._visits = Visits(hopper)
        self._won_at_start: Win | None = None
        for start in starts:
            if start.wanted == hopper.all_home:
                self._won_at_start = Win(start, [])
            self._visits.add(start)
            self._queue_hops(0, start, None, start, [])

    def find_win(self, budget: Budget) -> Win | None:
        """None is a proof that every start is lost.

        Raises `OutOfBudget` if it cannot tell. Another call then goes on from there.
        """
        after, all_home, is_new = self._hopper.after, self._hopper.all_home, self._visits.add
        while any(self._queues) and not self._won_at_start:
            for depth, queue in enumerate(islice(self._queues, self._depth_limit)):
                # A hop to a state already visited does not count as this depth's try.
                while queue:
                    _, _, hop, (start, trail, before, rivals) = heappop(queue)
                    state = after(before, hop)
                    if state.wanted == all_home:
                        return Win(start, hops_of((hop, trail)))
                    if is_new(state):
                        self._queue_hops(depth + 1, start, (hop, trail), state, rivals)
                        break
            self._depth_limit += 1
            waiting = sum(map(len, self._queues))
            budget.check(waiting + HOPS_PER_STATE * self.states, self.states)
        return self._won_at_start

    @property
    def states(self) -> int:
        """How many different arrangements of the cards have been visited."""
        return len(self._visits)

    def furthest(self) -> tuple[int, int]:
        """The most cards that have been home, and the fewest that have been in the reserves."""
        return self._visits.furthest()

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
