"""The programs that write the solver's files."""

import json
from dataclasses import replace
from hashlib import sha256
from itertools import repeat

import pytest

from app.engine.actions import write_line
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.solver.fair import play_fairly
from app.solver.kernel.binding import GUIDE_FEATURES, PROMISE_FEATURES
from app.solver.weights import WEIGHTS_FILE, weights_for
from tools import fit_weights, survey_odds
from tools.fit_weights import Round, cost_of_game, cost_of_search, deals_for, fit, fitted
from tools.per_game import write_for_games

MADE_WITH = "0de7f7d0baa1"


def test_every_game_has_a_weight_for_every_feature():
    sets = json.loads(WEIGHTS_FILE.read_text())
    assert list(sets) == list(GAMES)
    for weights in sets.values():
        assert (list(weights["guide"]), list(weights["promise"])) == (
            GUIDE_FEATURES,
            PROMISE_FEATURES,
        )


def test_searches_go_as_they_did_when_the_stored_files_were_made(monkeypatch):
    """By a hundredth of a fitting, a few deals of a survey, and some fair games."""
    for name in "GUIDE_ROUNDS", "PROMISE_ROUNDS":
        rounds = [one._replace(trials=one.trials // 100) for one in getattr(fit_weights, name)]
        monkeypatch.setattr(fit_weights, name, rounds)
    made = [fitted("acme"), survey_odds.survey("acme", deals=10)]
    openings = [deal(rules, str(seed)) for rules in MAIN_GAMES for seed in range(1, 13)]
    made += [write_line(play_fairly(opening).line) for opening in openings]
    assert sha256(json.dumps(made).encode()).hexdigest()[:12] == MADE_WITH, (
        "Run the tools that CONTRIBUTING.md lists for the solver's files, then update MADE_WITH."
    )


def test_a_fit_moves_the_weight_that_matters_towards_its_best():
    def cost(weights, *_):
        return abs(weights["tail"] - 300) // 6

    weights = fit(cost, {"tail": 120, "space": 120}, repeat(None), [Round(400, 0, 25)])
    assert weights["tail"] == pytest.approx(300, abs=30)
    assert abs(weights["space"]) < 150


def test_fitted_weights_do_better_than_none():
    rules = GAMES["danish-canfield"]
    (guide, promise), deals = weights_for(rules), deals_for(rules, "test")
    layouts = [next(deals) for _ in range(40)]
    searches = [sum(cost_of_search(rules, w, one, 500) for one in layouts) for w in (guide, {})]
    games = [sum(cost_of_game(rules, guide, w, one, 500) for one in layouts) for w in (promise, {})]
    assert searches[0] < 0.8 * searches[1]
    assert games[0] < 0.8 * games[1]


def test_a_file_is_written_from_nothing_or_has_one_game_renewed(tmp_path, monkeypatch):
    file = tmp_path / "entries.json"
    monkeypatch.setattr("sys.argv", ["tool"])
    write_for_games(file, str.upper, None)
    monkeypatch.setattr("sys.argv", ["tool", "--game", "gate"])
    write_for_games(file, str.title, None)
    assert json.loads(file.read_text()) == {game: game.upper() for game in GAMES} | {"gate": "Gate"}


def test_a_game_without_weights_borrows_those_of_its_nearest_relative():
    wider = replace(
        GAMES["chameleon"], name="new", tableau_count=4, reserve_size=13, other_names=()
    )
    assert weights_for(wider) == weights_for(GAMES["rainbow"])
