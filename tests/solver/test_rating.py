"""Levels: what the simulated players may know, and which deals pass for each."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from app.engine.actions import DRAW
from app.engine.catalogue import GAMES, MAIN_GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.legality import legal_moves
from app.engine.moves import play_line
from app.solver import tasks
from app.solver.rating.levels import Band, Level, bands_of, level_of, rate, rating_within
from app.solver.rating.panel import STYLES
from app.solver.rating.player import Outcome, choose, play_out
from app.solver.solve import glance
from app.solver.tasks import Sift
from tests.engine.shapes import each_shape
from tests.support.records import with_hidden_cards_shuffled
from tools import survey_levels


@each_shape
def test_shuffling_the_face_down_cards_never_changes_a_choice(rules):
    opening = deal(rules, "rated")
    for number, style in enumerate(STYLES):
        line = play_out(opening, style, Random(number)).line
        for position in play_line(opening, line)[:-1:2]:
            other = with_hidden_cards_shuffled(position)
            choices = {choose(at, legal_moves(at), style, Random(7)) for at in (position, other)}
            assert len(choices) == 1


@each_shape
def test_a_simulated_player_does_not_go_round_in_circles(rules):
    opening = deal(rules, "rated")
    for number, style in enumerate(STYLES):
        line = play_out(opening, style, Random(number)).line
        path = play_line(opening, line)
        reached = [at for at, move in zip(path[1:], line, strict=True) if move != DRAW]
        assert max(Counter(reached).values(), default=0) <= 2


def test_the_main_games_offer_every_level_under_every_house_rule():
    for rules in every_rule_set():
        if GAMES[rules.name] in MAIN_GAMES:
            assert list(bands_of(rules)) == list(Level)


@pytest.mark.parametrize("level", Level)
def test_a_sifted_deal_is_proved_and_is_rated_the_same_again(level):
    rules = GAMES["danish-canfield"]
    sifts = (Sift(rules, level, (f"sifted-{number}",), seconds=60) for number in count())
    (found,) = next(filter(None, map(Sift.run, sifts)))
    opening, band = deal(rules, found.seed), bands_of(rules)[level]
    rating = rate(opening)
    assert play_line(opening, found.line)[-1].is_won
    assert band.fewest <= rating.wins <= band.most
    assert level_of(rules, rating) is found.level is level


def test_a_deal_that_is_lost_is_not_hard():
    assert Sift(GAMES["danish-canfield"], Level.HARD, ("11",), seconds=60).run() == []


def test_a_seldom_won_game_is_searched_only_in_deals_that_start_well(monkeypatch):
    searched, rules = [], GAMES["chameleon"]
    monkeypatch.setattr(tasks, "glance", lambda *task: searched.append(task) or glance(*task))
    (found,) = Sift(rules, None, tuple(map(str, range(1000))), seconds=60).run()
    assert play_line(deal(rules, found.seed), found.line)[-1].is_won
    assert len(searched) < int(found.seed) / 3


def test_a_candidate_is_dropped_after_its_first_few_games():
    losses = iter([Outcome(is_won=False, line=())] * 48)
    assert rating_within(Band(27, 48), losses) is None
    assert len(list(losses)) == 46


def test_the_survey_offers_a_band_only_if_its_deals_turn_up(monkeypatch):
    monkeypatch.setattr(survey_levels, "DEALS", 1)
    monkeypatch.setattr(survey_levels, "MOVES_A_DEAL", 20_000)
    rules = GAMES["danish-canfield"]
    assert survey_levels.is_found_in_time(rules, Band(1, 48))
    assert not survey_levels.is_found_in_time(rules, Band(47, 48))
