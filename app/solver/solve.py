"""The solver's front door."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from app.engine.actions import Move
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.budget import MOST_IN_MEMORY, Budget, OutOfBudget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.search.shorten import shorten
from app.solver.search.spelling import spell_out
from app.solver.search.state import State, pack
from app.solver.search.sweep import Search
from app.solver.search.weights import fitted_sets, set_for


def solve(position: Position, seconds: float, most_in_memory: int = MOST_IN_MEMORY) -> Analysis:
    """`seconds` is CPU time. Unless that runs out, the answer is the same on every machine."""
    return _within(Budget(seconds, most_in_memory), position, wants_short_line=True)


def glance(position: Position, most_states: int) -> Analysis:
    """For the verdict alone: the same on every machine, with the line left as it was found."""
    return _within(Budget(inf, most_states=most_states), position, wants_short_line=False)


def _within(budget: Budget, position: Position, *, wants_short_line: bool) -> Analysis:
    with _collector_paused():
        try:
            return _decide(position, budget, wants_short_line)
        except OutOfBudget:
            return UNDECIDED


def _decide(position: Position, budget: Budget, wants_short_line: bool) -> Analysis:
    hopper = Hopper(position.rules)
    openings = starts_of(position)
    starts = [start for start in openings if not reserve_is_trapped(hopper, start, budget)]
    guide = Guide(position.rules, hopper, fitted_sets()[set_for(position.rules)])
    win = Search(hopper, guide, budget).find_win(starts)
    if win is None:
        return Analysis(Verdict.LOST)
    opening = openings[win.start]
    hops = shorten(hopper, win.start, win.hops, budget) if wants_short_line else win.hops
    rest = spell_out(play_line(position, opening)[-1], hops, win.start.base)
    return checked_win(position, opening + rest)


def starts_of(position: Position) -> dict[State, tuple[Move, ...]]:
    """Where the search starts, and the move that leads there if a base is yet to be chosen."""
    if position.base_rank is not None:
        return {pack(position): ()}
    return {pack(play(position, move)): (move,) for move in legal_moves(position)}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """States never refer to each other in a cycle, so the collector would scan them for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
