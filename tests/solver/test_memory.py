"""A search's budget counts all that it holds, so that the largest stays under the process's cap."""

import tracemalloc
from itertools import count
from math import inf

import pytest

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.solver.analysis import Verdict
from app.solver.budget import Budget, OutOfBudget
from app.solver.search.exhaust import Exhaustion
from app.solver.search.hops import Hopper
from app.solver.solve import glance, starts_of

UNITS, BYTES_A_UNIT = 20_000, 170


def test_a_search_that_goes_deep_counts_the_states_that_wait():
    opening = deal(read_rules("danish-canfield", ["partial-runs"]), "20")
    search = Exhaustion(Hopper(opening.rules), Budget(inf, UNITS))
    tracemalloc.start()
    try:
        with pytest.raises(OutOfBudget):
            search.find_win(starts_of(opening))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < UNITS * BYTES_A_UNIT


def test_a_line_that_shuffles_runs_for_ever_does_not_outlast_the_budget(monkeypatch):
    def counted(hopper, state):
        assert next(states) < UNITS
        return hops(hopper, state)

    states, hops = count(), Hopper.hops
    monkeypatch.setattr(Hopper, "hops", counted)
    opening = deal(read_rules("american-toad", ["partial-runs"]), "odds-35")
    assert glance(opening, most_states=5000).verdict is Verdict.WINNABLE
