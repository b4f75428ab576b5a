"""The search for a win. If it runs out of steps to try, there is none."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from app.solver.budget import Budget
from app.solver.search.guide import Guide
from app.solver.search.state import NOTHING, State, Step, Trail, steps_of
from app.solver.search.steps import Stepper

# A state that is kept takes about as much memory as this many waiting steps.
STEPS_PER_STATE = 4


class Win(NamedTuple):
    start: State
    steps: list[Step]


# Where the line started, how it went on, the state that it came to, and the steps from there.
Node = tuple[State, Trail, State, list[Step]]
# A step's cost, a number that lets the newest win a tie, the step, and where it starts.
Waiting = tuple[float, int, Step, Node]


class Search:
    """Keeps a queue for each depth, and sweeps them again and again, best step first.

    One sweep follows a promising line to its end. With a single queue the search would then
    drown in that line's variations; here the early choices get as many tries as the late ones.
    """

    def __init__(self, stepper: Stepper, guide: Guide, budget: Budget) -> None:
        self._stepper = stepper
        self._guide = guide
        self._budget = budget
        self._queues: list[list[Waiting]] = []
        # For each arrangement of the cards, the talon cards that were within reach there.
        self._visited: dict[object, int] = {}

    def find_win(self, starts: Iterable[State]) -> Win | None:
        """None is a proof that every start is lost. Raises `OutOfBudget` if it cannot tell."""
        for start in starts:
            if start.wanted == NOTHING:
                return Win(start, [])
            self._visit(start)
            self._queue_steps(0, start, None, start, [])
        while any(self._queues):
            for depth, queue in enumerate(self._queues):
                # A step to a state already visited does not use up this depth's turn.
                while queue:
                    _, _, step, (start, trail, before, rivals) = heappop(queue)
                    state = self._stepper.after(before, step)
                    if state.wanted == NOTHING:
                        return Win(start, steps_of((step, trail)))
                    if self._visit(state):
                        self._queue_steps(depth + 1, start, (step, trail), state, rivals)
                        break
            waiting = sum(map(len, self._queues))
            self._budget.check(in_memory=waiting + STEPS_PER_STATE * len(self._visited))
        return None

    def _visit(self, state: State) -> bool:
        """Records the visit, and says whether it offers anything that earlier ones did not."""
        arrangement = state.tableau, state.reserves, state.wanted, state.base
        within_reach = self._stepper.reach(state).bits
        before = self._visited.get(arrangement)
        if before is not None and not within_reach & ~before:
            return False
        self._visited[arrangement] = within_reach | (before or 0)
        return True

    def _queue_steps(
        self, depth: int, start: State, trail: Trail, state: State, passed_over: list[Step]
    ) -> None:
        """Most steps are never taken, so the states that they lead to are not worked out yet."""
        if depth == len(self._queues):
            self._queues.append([])
        queue = self._queues[depth]
        steps = self._stepper.steps(state)
        node, newest = (start, trail, state, steps), -len(self._visited)
        for cost, step in self._guide.costs(state, steps, passed_over):
            heappush(queue, (cost, newest, step, node))
