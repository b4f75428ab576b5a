"""What the games are called, and which house rules each takes."""

import pytest

from app.engine.catalogue import GAMES, every_rule_set, house_rules_for, read_rules
from app.engine.errors import Unreadable
from app.engine.rules import Runs

WITHOUT_HOUSE_RULES = {"acme", "duke", "eagle-wing", "gate", "demon"}


def test_eighteen_games_give_thirty_three_ways_to_play():
    assert (len(GAMES), len(set(every_rule_set()))) == (18, 33)


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("Duchess", "glenwood"),
        ("reno", "casino-canfield"),
        ("KANSAS", "chameleon"),
        ("Thirteen Down", "eagle-wing"),
        ("wings", "eagle-wing"),
        ("the-toad", "american-toad"),
        # In Britain it means Canfield, but here it is a game's own name.
        ("Demon", "demon"),
    ],
)
def test_another_name_gives_the_same_game(typed, game):
    assert read_rules(typed) == GAMES[game]


def test_another_name_takes_the_games_house_rules():
    assert read_rules("Kansas", "partial-runs") == read_rules("chameleon", "partial-runs")


def test_short_packet_is_for_danish_canfield_alone():
    assert [game for game in GAMES if "short-packet" in house_rules_for(game)] == [
        "danish-canfield"
    ]


def test_partial_runs_is_for_the_games_that_move_whole_piles_but_not_every_tail():
    for game in GAMES.keys() - WITHOUT_HOUSE_RULES:
        assert read_rules(game, "partial-runs").runs is Runs.ANY_TAIL
    for game in WITHOUT_HOUSE_RULES:
        with pytest.raises(Unreadable, match="has no house rule “partial-runs”"):
            read_rules(game, "partial-runs")
