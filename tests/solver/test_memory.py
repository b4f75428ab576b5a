"""A search holds no more than its allowance, and gives it back."""

import subprocess
import sys

import pytest

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.solver.kernel.binding import Layout, Outcome, Search
from app.solver.solve import is_winnable
from app.solver.weights import weights_for

RULES = read_rules("variegated-canfield", ["partial-runs"])
# Prints the most megabytes that the process has gained by the end of any of some searches in a row.
# `ru_maxrss` would not do, since a process starts with the peak of the one that made it.
PEAK = """
import psutil
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.solver.kernel.binding import Layout, Outcome, Search
layout = Layout(deal(read_rules("variegated-canfield", ["partial-runs"]), "1"))
sizes = [psutil.Process().memory_info().rss]
for weights in ({}, None) * 2:
    with Search(weights, 6 * 2**20) as search:
        search.start(layout)
        assert search.run(10**9).outcome == Outcome.OUT_OF_MEMORY
        sizes.append(psutil.Process().memory_info().rss)
print((max(sizes) - sizes[0]) / 2**20)
"""


@pytest.mark.parametrize("weights", [weights_for(RULES).guide, None], ids=["sweep", "exhaustive"])
def test_a_search_that_runs_out_of_memory_proves_nothing(weights):
    for most_bytes in range(0, 40_000, 700):
        with Search(weights, most_bytes) as search:
            search.start(Layout(deal(RULES, "1")))
            assert search.run(10**6).outcome == Outcome.OUT_OF_MEMORY


def test_the_allowance_counts_all_that_a_search_holds():
    done = subprocess.run([sys.executable, "-c", PEAK], capture_output=True, text=True, timeout=300)
    assert 2 < float(done.stdout or "nan") < 10, done.stderr


def test_a_sweep_has_room_for_a_win_that_is_far_off():
    """With a tenth of the room, this deal stays undecided."""
    assert is_winnable(deal(read_rules("chameleon"), "34"), most_states=400_000)
