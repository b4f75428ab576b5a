"""Makes a winning line one that a person might play: few draws, and no hop without a purpose."""

from collections import defaultdict
from contextlib import suppress
from heapq import nlargest
from itertools import accumulate

from app.solver.budget import Budget, OutOfBudget
from app.solver.search.hops import Hopper
from app.solver.search.state import (
    NEXT_IN_SUIT,
    TO_FOUNDATION,
    Hop,
    State,
    Trail,
    hops_of,
)

BEAM_WIDTH = 12


def shorten(hopper: Hopper, start: State, hops: list[Hop], budget: Budget) -> list[Hop]:
    """If the budget ends, the line is left as it is by then."""
    with suppress(OutOfBudget):
        hops = _without_detours(hopper, start, hops, budget)
        hops = _with_shortcuts(hopper, start, hops, budget)
        hops = _without_detours(hopper, start, hops, budget)
    return hops


def _with_shortcuts(hopper: Hopper, start: State, hops: list[Hop], budget: Budget) -> list[Hop]:
    """A beam search by the number of moves, draws included.

    The states of the known line always stay in the beam, so it wins at least as soon.
    """
    known = set(_states_along(hopper, start, hops))
    by_moves: defaultdict[int, dict[State, Trail]] = defaultdict(dict, {0: {start: None}})
    done: set[State] = set()
    while True:
        budget.check()
        moves = min(by_moves)
        trails = by_moves.pop(moves)
        fresh = [state for state in trails if state not in done]
        best = nlargest(BEAM_WIDTH, fresh, key=_progress)
        for state in best + [state for state in fresh if state in known and state not in best]:
            if state.wanted == hopper.all_home:
                return hops_of(trails[state])
            done.add(state)
            for hop in hopper.hops(state):
                later = by_moves[moves + hopper.moves_in(state, hop)]
                later.setdefault(hopper.after(state, hop), (hop, trails[state]))


def _progress(state: State) -> float:
    """Roughly, how many cards have gone where they should."""
    foundations = (sum(state.wanted) + min(state.wanted)) / NEXT_IN_SUIT
    reserve_cards = sum(map(len, state.reserves))
    return foundations + state.tableau.count(b"") - 3 * reserve_cards - 0.6 * len(state.talon)


def _without_detours(hopper: Hopper, start: State, hops: list[Hop], budget: Budget) -> list[Hop]:
    """Drops each hop to the tableau that the rest of the line can do without."""
    state, index = start, 0
    while index < len(hops):
        if hops[index][1] != TO_FOUNDATION:
            budget.check()
            rest = _follow(hopper, state, hops[index + 1 :])
            if rest and _moves(hopper, state, rest) < _moves(hopper, state, hops[index:]):
                hops = hops[:index] + rest
                continue
        state = hopper.after(state, hops[index])
        index += 1
    return hops


def _follow(hopper: Hopper, state: State, plan: list[Hop]) -> list[Hop] | None:
    """The hops of the plan that still apply, if they win."""
    taken = []
    for hop in plan:
        if hop in hopper.hops(state):
            taken.append(hop)
            state = hopper.after(state, hop)
        elif hop[1] == TO_FOUNDATION:
            return None
    return taken


def _states_along(hopper: Hopper, start: State, hops: list[Hop]) -> list[State]:
    return list(accumulate(hops, hopper.after, initial=start))


def _moves(hopper: Hopper, start: State, hops: list[Hop]) -> int:
    return sum(map(hopper.moves_in, _states_along(hopper, start, hops), hops))
