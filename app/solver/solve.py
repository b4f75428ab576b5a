"""The solver's front door."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from app.engine.actions import Move
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.budget import MOST_IN_MEMORY, Budget, OutOfBudget
from app.solver.rating.odds import is_mostly_lost
from app.solver.search.exhaust import Exhaustion
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.search.shorten import shorten
from app.solver.search.spelling import spell_out
from app.solver.search.state import State, pack
from app.solver.search.sweep import Search, Win
from app.solver.search.weights import weights_for

# After so many states, the search stops to see whether the easier game proves a loss.
_STATES_FOR_AN_EASY_WIN = 400
# In a game that is mostly lost, it gives way after so many to one that proves a loss sooner.
_STATES_FOR_A_RARE_WIN = 5000
# About what the first sweep or two take.
_STATES_FOR_A_START = 60


def solve(position: Position, seconds: float, most_in_memory: int = MOST_IN_MEMORY) -> Analysis:
    """`seconds` is CPU time. Unless that runs out, the answer is the same on every machine."""
    budget = Budget(seconds, most_in_memory)
    return _decide(position, budget, to_shorten=budget)


def glance(position: Position, most_states: int, seconds: float = inf) -> Analysis:
    """For the verdict alone. The line is left as long as it was found."""
    return _decide(position, Budget(seconds, most_states=most_states), to_shorten=None)


def starts_well(position: Position) -> bool:
    """Whether the first lines that are tried empty the reserve. It proves nothing either way."""
    search = _search(Hopper(position.rules), position)
    with suppress(OutOfBudget):
        return search.find_win(Budget(inf, most_states=_STATES_FOR_A_START)) is not None
    _, fewest_in_reserve = search.furthest()
    return not fewest_in_reserve


def _search(hopper: Hopper, position: Position) -> Search:
    return Search(hopper, Guide(hopper, weights_for(position.rules)), starts_of(position))


def _decide(position: Position, budget: Budget, to_shorten: Budget | None) -> Analysis:
    with collector_paused(), suppress(OutOfBudget):
        return analysis_of(position, _find_win(position, budget), to_shorten)
    return UNDECIDED


def _find_win(position: Position, budget: Budget) -> Win | None:
    """None is a proof of loss."""
    hopper, starts = Hopper(position.rules), starts_of(position)
    search = _search(hopper, position)
    with suppress(OutOfBudget):
        return search.find_win(budget.up_to(_STATES_FOR_AN_EASY_WIN))
    _, fewest_in_reserve = search.furthest()
    if fewest_in_reserve and all(reserve_is_trapped(hopper, start, budget) for start in starts):
        return None
    if not is_mostly_lost(position.rules):
        return search.find_win(budget)
    with suppress(OutOfBudget):
        return search.find_win(budget.up_to(_STATES_FOR_A_RARE_WIN))
    return Exhaustion(hopper, budget).find_win(starts)


def analysis_of(position: Position, win: Win | None, to_shorten: Budget | None) -> Analysis:
    """Of a search from the position that came to its end."""
    if win is None:
        return Analysis(Verdict.LOST)
    opening, hops = starts_of(position)[win.start], win.hops
    if to_shorten:
        hops = shorten(Hopper(position.rules), win.start, hops, to_shorten)
    rest = spell_out(play_line(position, opening)[-1], hops, win.start.base)
    return checked_win(position, opening + rest)


def starts_of(position: Position) -> dict[State, tuple[Move, ...]]:
    """Where the search starts, and the move that leads there if a base is yet to be chosen."""
    if position.base_rank is not None:
        return {pack(position): ()}
    return {pack(play(position, move)): (move,) for move in legal_moves(position)}


@contextmanager
def collector_paused() -> Iterator[None]:
    """States never refer to each other in a cycle, so the collector would scan them for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
