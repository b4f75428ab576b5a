"""Levels: what the simulated players may know, and which deals pass for each."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from app.deals.deals import DealKind
from app.engine.actions import DRAW
from app.engine.catalogue import GAMES, MAIN_GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.errors import Unreadable
from app.engine.game import act, begin
from app.engine.legality import legal_moves
from app.engine.moves import play_line
from app.engine.stuck import is_progress
from app.solver import fair
from app.solver.kernel.binding import Layout, play_simply
from app.solver.rating.levels import (
    Band,
    Level,
    Rating,
    bands_of,
    is_in_band,
    level_of,
    rate,
    read_level,
)
from app.solver.rating.odds import WinRates
from app.solver.rating.panel import STYLES, SimpleGame, most_tempting, panel_games
from app.solver.review.odds import shuffled
from app.solver.solve import is_winnable
from app.solver.tasks import Sift
from tests.engine.sampling import each_table
from tests.engine.shapes import each_shape
from tests.support import shelf
from tests.support.records import records
from tools import survey_levels


def one_of_each_style(opening):
    games = list(islice(panel_games(opening), len(STYLES)))
    assert len(games) == len(STYLES) > 1
    return games


@each_table
def test_shuffling_the_unseen_cards_never_changes_a_choice(rules):
    opening = deal(rules, "rated")
    for luck, style in enumerate(STYLES):
        game, (_, line) = begin(opening), play_simply(Layout(opening), style, luck)
        for number, move in enumerate(line[:60], 1):
            if number % 9 == 1:
                other = Layout(shuffled(opening, game.seen, Random(number)))
                assert play_simply(other, style, luck)[1][:number] == line[:number]
            game = act(game, move)
        assert game.moves


@each_shape
def test_a_simple_player_plays_by_the_rules_and_does_not_go_round_in_circles(rules):
    opening = deal(rules, "rated")
    for is_won, line in one_of_each_style(opening):
        path = play_line(opening, line)
        assert path[-1].is_won == is_won
        reached = [at for at, move in zip(path[1:], line, strict=True) if move != DRAW]
        assert max(Counter(reached).values(), default=0) <= 2


@each_table
def test_the_tempting_move_is_legal_and_cannot_be_reversed(rules):
    opening = deal(rules, "tempted")
    path = [at for _, line in one_of_each_style(opening) for at in play_line(opening, line)]
    tempting = [(at, move) for at in path[::5] if (move := most_tempting(at))]
    assert tempting
    for position, move in tempting:
        assert move in legal_moves(position)
        assert is_progress(position, move)


def test_the_main_games_offer_every_level_under_every_house_rule():
    variants = [rules for rules in every_rule_set() if GAMES[rules.name] in MAIN_GAMES]
    assert len(variants) > len(MAIN_GAMES)
    assert {tuple(bands_of(rules)) for rules in variants} == {tuple(Level)}


@pytest.mark.parametrize(
    ("game", "level", "number"),
    [
        ("danish-canfield", Level.EASY, 54),
        ("danish-canfield", Level.MEDIUM, 4),
        ("danish-canfield", Level.HARD, 12),
        ("glenwood", Level.EASY, 184),
        ("glenwood", Level.MEDIUM, 2),
        ("glenwood", Level.HARD, 6),
    ],
)
def test_a_sifted_deal_is_won_and_is_rated_the_same_again(game, level, number):
    rules, seeds = GAMES[game], (f"sifted-{number - 1}", f"sifted-{number}")
    (found,) = Sift(rules, level, seeds, seconds=60).run()
    assert found.seed == seeds[-1]
    opening, band = deal(rules, found.seed), bands_of(rules)[level]
    rating = rate(opening)
    assert play_line(opening, found.line)[-1].is_won
    assert band.fewest <= rating.wins <= band.most
    assert level_of(rules, rating) is found.level is level
    assert play_line(opening, rating.line)[-1].is_won == bool(rating.wins)


def test_the_deals_that_are_stored_for_tests_are_still_those_that_a_search_finds():
    kind = DealKind(GAMES["glenwood"], Level.MEDIUM)
    assert shelf.label_of(kind, 10, 0) in {each["label"] for each in records(shelf.FILE)}
    assert shelf.found(kind, 10, 0) == shelf.sift(kind, 10, 0), "python -m tests.support.shelf"


def test_a_deal_that_only_hidden_cards_would_win_is_not_hard():
    opening = deal(rules := GAMES["glenwood"], seed := "lucky-53")
    assert (rate(opening).wins, is_winnable(opening, 5000)) == (0, True)
    assert Sift(rules, Level.HARD, (seed,), seconds=60).run() == []


@pytest.mark.parametrize("level", [Level.HARD, None])
def test_a_deal_that_is_lost_is_neither_hard_nor_proven(level):
    assert Sift(GAMES["danish-canfield"], level, ("11",), seconds=60).run() == []


def test_a_sift_that_is_out_of_time_tries_no_further_deal():
    assert Sift(GAMES["danish-canfield"], None, ("11", "sifted-54"), seconds=-1).run() == []


def test_a_deal_between_the_bands_has_a_level_too():
    rules = GAMES["danish-canfield"]
    easy = bands_of(rules)[Level.EASY].fewest
    levels = [level_of(rules, Rating(wins, ())) for wins in (2, 3, easy - 1, easy)]
    assert levels == [Level.HARD, Level.MEDIUM, Level.MEDIUM, Level.EASY]


def test_a_level_that_is_not_on_offer_is_refused_with_those_that_are():
    assert read_level(GAMES["glenwood"], " Hard") is Level.HARD
    with pytest.raises(Unreadable, match=r"It has: easy, medium, hard\."):
        read_level(GAMES["glenwood"], "brutal")


@pytest.mark.parametrize(
    ("simple_wins", "fair_wins", "moves", "traits"),
    [
        (0.45, 0.5, 199, "easy luck short"),
        (0.44, 0.42, 200, "luck long"),
        (0, 0.41, 100, "hard luck short"),
        (0, 0.5, 100, "skill short"),
    ],
)
def test_a_games_traits_follow_from_its_odds(simple_wins, fair_wins, moves, traits):
    assert WinRates(1, 1, 2, simple_wins, moves, fair_wins).traits == traits.split()


def test_a_candidate_is_dropped_after_its_first_few_games():
    losses = iter([SimpleGame(is_won=False, line=())] * 48)
    assert not is_in_band(Band(27, 48), losses)
    assert len(list(losses)) == 46


def test_the_survey_offers_a_band_only_if_its_deals_turn_up(monkeypatch):
    monkeypatch.setattr(fair, "BEAM_WIDTH", 6)
    monkeypatch.setattr(fair, "STATES_FOR_A_WIN", 3000)
    monkeypatch.setattr(survey_levels, "DEALS", 1)
    monkeypatch.setattr(survey_levels, "GAMES_A_DEAL", 300)
    rules = GAMES["danish-canfield"]
    assert survey_levels.is_found_in_time(rules, Band(1, 48))
    assert not survey_levels.is_found_in_time(rules, Band(47, 48))
