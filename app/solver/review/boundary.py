"""Closing in on the last position of a game that could still be won."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.actions import write_line
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.review.findings import Findings
from app.solver.search.exhaust import DeadEnds
from app.solver.search.hops import Hopper
from app.solver.solve import glance, starts_of


def bisect(path: Sequence[Position], found: Findings, states: int, searches: int) -> Findings:
    """An undecided position leaves a gap on each side of it. The wider outer gap is tried next."""
    undecided: set[int] = set()
    for _ in range(searches):
        low, high = found.last_winnable, found.first_lost
        between = sorted(index for index in undecided if low < index < high)
        gaps = [(low, between[0]), (between[-1], high)] if between else [(low, high)]
        start, stop = max(gaps, key=lambda gap: gap[1] - gap[0])
        if stop - start <= 1:
            break
        middle = (start + stop) // 2
        if (narrowed := try_position(path, found, middle, states)) == found:
            undecided.add(middle)
        found = narrowed
    return found


def walk_back(path: Sequence[Position], found: Findings, states: int) -> Findings:
    """Most of what can follow a position can follow the next one too, and is searched only once."""
    dead_ends = DeadEnds(Hopper(path[0].rules), states)
    while not found.is_settled and dead_ends.take_in(starts_of(path[found.first_lost - 1])):
        found = replace(found, first_lost=found.first_lost - 1)
    return found


def try_position(path: Sequence[Position], found: Findings, index: int, states: int) -> Findings:
    analysis = glance(path[index], states)
    if analysis.verdict is Verdict.WINNABLE:
        return replace(found, last_winnable=index, win=write_line(analysis.line))
    return replace(found, first_lost=index) if analysis.verdict is Verdict.LOST else found
