"""The house rule `partial-runs`: any tail may move wherever a whole pile could."""

import pytest

from tests.engine.playing import after, game_of, legal, piles
from tests.support.records import layout_with

TWOS = {"fC": "2C", "fD": "2D", "fH": "2H", "fS": "2S"}


def gained(game, **given):
    """The moves that the house rule adds. It takes none away."""
    layout = layout_with(**({"fC": "AC"} if game != "storehouse" else TWOS), **given)
    plain, partial = legal(game_of(game, layout)), legal(game_of(game, layout, "partial-runs"))
    assert plain <= partial
    return partial - plain


@pytest.mark.parametrize("game", ["danish-canfield", "glenwood", "canfield", "superior-canfield"])
def test_a_tail_moves_onto_the_other_colour_only(game):
    assert gained(game, t1="9S 8H 7S 6H", t2="8D", t3="8C", t4="QD") == {"t1-t2:2"}


def test_in_storehouse_a_tail_moves_only_into_a_space_since_no_card_has_a_twin():
    assert gained("storehouse", t1="9S 8S 7S", t2="8C", t3="8D") == {"t1-t4:2"}


def test_in_rainbow_a_tail_moves_onto_any_suit():
    assert gained("rainbow", t1="9S 8H 7S 6S", t2="8D", t3="8C", t4="QD") == {"t1-t2:2", "t1-t3:2"}


@pytest.mark.parametrize("game", ["danish-canfield", "canfield", "superior-canfield", "rainbow"])
def test_every_tail_may_enter_a_free_space(game):
    assert gained(game, t1="9S 8H 7S 6H", t2="QD", t3="QH") == {"t1-t4:2", "t1-t4:3"}


def test_in_glenwood_no_tail_enters_a_space():
    assert gained("glenwood", t1="9S 8H 7S 6H", t2="QD", t3="QH") == set()


def test_in_glenwood_the_exposed_card_is_a_tail_too():
    assert gained("glenwood", t1="9S 8H", t2="9C", t3="QH", t4="QD") == {"t1-t2"}


def test_a_tail_may_put_a_king_on_an_ace():
    assert gained("danish-canfield", t1="AD KS QH", t2="AH", t3="5H", t4="5D") == {"t1-t2:2"}


def test_two_tails_of_a_long_pile_can_fit_the_same_card():
    long = "9C 8D 7C 6D 5C 4D 3C 2D AS KD QC JD TC 9D 8S 7D"
    assert gained("rainbow", t1=long, t2="9H", t3="KH", t4="KS") >= {"t1-t2:2", "t1-t2:15"}


def test_a_tail_keeps_its_order_and_leaves_no_space_to_refill():
    layout = layout_with(fC="AC", r1="3D", t1="9S 8H 7S 6H", t2="8D", t3="QH", t4="QD")
    moved = piles(after(game_of("canfield", layout, "partial-runs"), "t1-t2:2"))
    assert (moved["t1"], moved["t2"], moved["r1"]) == ("9S 8H", "8D 7S 6H", "3D")
