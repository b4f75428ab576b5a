"""The program that writes the solver's weights."""

import json
import shutil
from argparse import Namespace
from itertools import islice

import pytest

from app.engine.catalogue import GAMES, every_rule_set
from app.solver.search.weights import WEIGHTS_FILE, fitted_sets, set_for
from tools import fit_weights
from tools.fit_weights import NO_WEIGHTS, cost, deals_for, fit, main

SMALL = ["--trials", "6", "--deals", "3", "--states", "40"]


def test_a_game_gets_a_set_of_its_own_from_nothing_and_the_same_one_each_time(tmp_path):
    files = [shutil.copyfile(WEIGHTS_FILE, tmp_path / name) for name in "ab"]
    for file in files:
        main(["storehouse", "--from-nothing", *SMALL], file)
    assert files[0].read_text() == files[1].read_text()
    sets = json.loads(files[0].read_text())
    fitted = sets.pop("storehouse")
    assert sets == json.loads(WEIGHTS_FILE.read_text())
    assert fitted["commands"] == [
        f"python -m tools.fit_weights storehouse --from-nothing {' '.join(SMALL)}"
    ]
    assert any(fitted["weights"].values())


@pytest.mark.parametrize(("on_second_set", "kept"), [(-1, True), (0, False), (1, False)])
def test_a_change_is_kept_only_if_it_holds_on_the_second_set(on_second_set, kept, monkeypatch):
    rule_sets = [GAMES["storehouse"]]
    first = list(islice(deals_for(rule_sets, "1"), 2))

    def made_up_cost(weights, dealt, most_states):
        return 0 if weights == NO_WEIGHTS else -1 if dealt in first else on_second_set

    monkeypatch.setattr(fit_weights, "cost", made_up_cost)
    fitted = fit(NO_WEIGHTS, rule_sets, Namespace(seed=1, states=1, deals=2, trials=1))
    assert (fitted != NO_WEIGHTS) == kept


def test_fitted_weights_search_less_than_none():
    rules = GAMES["danish-canfield"]
    deals = list(islice(deals_for([rules], "test"), 8))
    fitted = fitted_sets()[set_for(rules)]
    assert sum(cost(fitted, d, 300) - cost(NO_WEIGHTS, d, 300) for d in deals) < -8


def test_every_set_is_in_use():
    assert {set_for(rules) for rules in every_rule_set()} == set(fitted_sets())
