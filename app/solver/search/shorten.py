"""Makes a winning line one that a person might play: few draws, and no step without a purpose."""

from collections import defaultdict
from contextlib import suppress
from heapq import nlargest
from itertools import accumulate

from app.solver.budget import Budget, OutOfBudget
from app.solver.search.state import (
    NEXT_IN_SUIT,
    NOTHING,
    TO_FOUNDATION,
    State,
    Step,
    Trail,
    steps_of,
)
from app.solver.search.steps import Stepper

BEAM_WIDTH = 12


def shorten(stepper: Stepper, start: State, steps: list[Step], budget: Budget) -> list[Step]:
    """If the budget ends, the line is left as it is by then."""
    with suppress(OutOfBudget):
        steps = _without_detours(stepper, start, steps, budget)
        steps = _with_shortcuts(stepper, start, steps, budget)
        steps = _without_detours(stepper, start, steps, budget)
    return steps


def _with_shortcuts(
    stepper: Stepper, start: State, steps: list[Step], budget: Budget
) -> list[Step]:
    """A beam search by the number of moves, draws included.

    The states of the known line always stay in the beam, so it wins at least as soon.
    """
    known = set(_states_along(stepper, start, steps))
    by_moves: defaultdict[int, dict[State, Trail]] = defaultdict(dict, {0: {start: None}})
    done: set[State] = set()
    while True:
        budget.check()
        moves = min(by_moves)
        trails = by_moves.pop(moves)
        fresh = [state for state in trails if state not in done]
        best = nlargest(BEAM_WIDTH, fresh, key=_progress)
        for state in best + [state for state in fresh if state in known and state not in best]:
            if state.wanted == NOTHING:
                return steps_of(trails[state])
            done.add(state)
            for step in stepper.steps(state):
                later = by_moves[moves + stepper.moves_in(state, step)]
                later.setdefault(stepper.after(state, step), (step, trails[state]))


def _progress(state: State) -> float:
    """Roughly, how many cards have gone where they should."""
    foundations = (sum(state.wanted) + min(state.wanted)) / NEXT_IN_SUIT
    reserve_cards = sum(map(len, state.reserves))
    return foundations + state.tableau.count(b"") - 3 * reserve_cards - 0.6 * len(state.talon)


def _without_detours(
    stepper: Stepper, start: State, steps: list[Step], budget: Budget
) -> list[Step]:
    """Drops each step to the tableau that the rest of the line can do without."""
    state, index = start, 0
    while index < len(steps):
        if steps[index][1] != TO_FOUNDATION:
            budget.check()
            rest = _follow(stepper, state, steps[index + 1 :])
            if rest and _moves(stepper, state, rest) < _moves(stepper, state, steps[index:]):
                steps = steps[:index] + rest
                continue
        state = stepper.after(state, steps[index])
        index += 1
    return steps


def _follow(stepper: Stepper, state: State, plan: list[Step]) -> list[Step] | None:
    """The steps of the plan that still apply, if they win."""
    taken = []
    for step in plan:
        if step in stepper.steps(state):
            taken.append(step)
            state = stepper.after(state, step)
        elif step[1] == TO_FOUNDATION:
            return None
    return taken


def _states_along(stepper: Stepper, start: State, steps: list[Step]) -> list[State]:
    return list(accumulate(steps, stepper.after, initial=start))


def _moves(stepper: Stepper, start: State, steps: list[Step]) -> int:
    return sum(map(stepper.moves_in, _states_along(stepper, start, steps), steps))
