"""The programs that write the solver's files."""

import json
from dataclasses import replace
from itertools import repeat

import pytest

from app.engine.catalogue import GAMES
from app.solver.kernel.binding import GUIDE_FEATURES, PROMISE_FEATURES
from app.solver.rating.odds import odds_of
from app.solver.weights import WEIGHTS_FILE, weights_for
from tools import survey_odds
from tools.fit_weights import Round, cost_of_game, cost_of_search, deals_for, fit, fitted
from tools.per_game import write_for_games


def test_every_game_has_a_weight_for_every_feature():
    sets = json.loads(WEIGHTS_FILE.read_text())
    assert list(sets) == list(GAMES)
    for weights in sets.values():
        assert (list(weights["guide"]), list(weights["promise"])) == (
            GUIDE_FEATURES,
            PROMISE_FEATURES,
        )


def test_the_quickest_games_weights_and_odds_come_out_again_as_they_are_stored():
    rules = GAMES["acme"]
    assert fitted(rules.name) == weights_for(rules)._asdict()
    assert survey_odds.survey(rules.name) == odds_of(rules)._asdict()


def test_a_fit_moves_the_weight_that_matters_towards_its_best():
    def cost(weights, *_):
        return abs(weights["tail"] - 300) // 6

    weights = fit(cost, {"tail": 120, "space": 120}, repeat(None), [Round(400, 0, 25)])
    assert weights["tail"] == pytest.approx(300, abs=30)
    assert abs(weights["space"]) < 150


def test_fitted_weights_do_better_than_none():
    rules = GAMES["danish-canfield"]
    (guide, promise), deals = weights_for(rules), deals_for(rules, "test")
    layouts = [next(deals) for _ in range(80)]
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
