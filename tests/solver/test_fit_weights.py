"""The program that writes the solver's weights."""

import json
import shutil
from argparse import Namespace
from dataclasses import replace
from itertools import islice

import pytest

from app.engine.catalogue import GAMES
from app.solver.search.weights import WEIGHTS_FILE, Weights, fitted_sets, weights_for
from tools import fit_weights
from tools.fit_weights import cost, deals_for, fit, main

SMALL = ["--from-nothing", "--trials", "20", "--deals", "6", "--states", "100"]


@pytest.mark.parametrize("is_better", [True, False])
def test_a_fit_is_the_same_each_time_and_is_saved_if_better(is_better, tmp_path, monkeypatch):
    monkeypatch.setattr(fit_weights, "is_better", lambda *_: is_better)
    files = [shutil.copyfile(WEIGHTS_FILE, tmp_path / name) for name in "ab"]
    for file in files:
        main(["storehouse", *SMALL], file)
    assert files[0].read_text() == files[1].read_text()
    sets, before = json.loads(files[0].read_text()), json.loads(WEIGHTS_FILE.read_text())
    fitted = sets.pop("storehouse")
    assert (fitted != before.pop("storehouse"), sets) == (is_better, before)
    if is_better:
        assert fitted["commands"] == [f"python -m tools.fit_weights storehouse {' '.join(SMALL)}"]


def test_a_fit_moves_the_weight_that_matters_towards_its_best(monkeypatch):
    monkeypatch.setattr(fit_weights, "cost", lambda weights, *_: abs(weights.tail - 3))
    fitted = fit(Weights(), GAMES["storehouse"], Namespace(seed=1, states=1, trials=120))
    assert fitted.tail == pytest.approx(3, abs=0.3)
    assert abs(fitted.space) < 1.5


def test_fitted_weights_are_better_than_none_and_not_than_themselves():
    rules, options = GAMES["danish-canfield"], Namespace(seed=1, states=300, deals=8)
    fitted = weights_for(rules)
    assert fit_weights.is_better(fitted, Weights(), rules, options)
    assert not fit_weights.is_better(fitted, fitted, rules, options)


def test_an_undecided_deal_costs_more_than_a_won_one():
    rules = GAMES["glenwood"]
    (starts,) = islice(deals_for(rules, "test"), 1)
    assert cost(weights_for(rules), rules, starts, 5000) < cost(Weights(), rules, starts, 300)


def test_a_game_without_a_set_borrows_one():
    assert set(fitted_sets()) <= set(GAMES)
    assert weights_for(replace(GAMES["chameleon"], name="new")) is fitted_sets()["rainbow"]
