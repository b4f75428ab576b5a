"""The stock, the waste and the redeals."""

import pytest

from app.engine.errors import Illegal
from tests.engine.playing import after, game_of, legal, piles
from tests.support.records import ending_with

KINGS = {"t1": "KC", "t2": "KD", "t3": "KH", "t4": "KS"}


def talon(game):
    return piles(game)["s"], piles(game)["w"]


@pytest.mark.parametrize(
    ("rules", "before", "expected"),
    [
        ("", ("JC JD QC QD", "QH QS"), ("JC", "QH QS QD QC JD")),
        ("", ("JC JD", "QC QD QH QS"), ("QS QH QD", "JD JC QC")),
        ("", ("JC", "JD QC QD QH QS"), ("QS QH QD", "JC JD QC")),
        ("", ("", "JC JD QC QD QH QS"), ("QS QH QD", "JC JD QC")),
        ("", ("QC", "QD"), ("", "QC QD")),
        ("short-packet", ("JC JD", "QC QD QH QS"), ("", "QC QD QH QS JD JC")),
        ("short-packet", ("JC", "JD QC QD QH QS"), ("", "JD QC QD QH QS JC")),
        ("short-packet", ("", "JC JD QC QD QH QS"), ("QS QH QD QC JD JC", "")),
    ],
)
def test_a_draw_that_is_undone_and_made_again_turns_the_same_cards(rules, before, expected):
    game = game_of("danish-canfield", ending_with(s=before[0], w=before[1], **KINGS), rules)
    assert talon(after(game, "draw")) == expected
    assert after(game, "draw undo").position == game.position
    assert talon(after(game, "draw undo draw")) == expected


@pytest.mark.parametrize(("stock", "tops"), [("JC JD QC QD QH QS", 2), ("JC QC QD QH QS", 5)])
def test_the_count_carries_over_unless_three_divides_the_cards(stock, tops):
    game = game_of("danish-canfield", ending_with(s=stock, **KINGS))
    assert len({after(game, "draw " * count).position["w"][-1] for count in range(1, 12)}) == tops


def test_undo_gives_glenwoods_one_redeal_back():
    layout = {
        "w": "2C 7D JS",
        "t1": "KC QD JC TD 9C 8D 7C",
        "t2": "KD QC JD TC 9D 8C",
        "t3": "KS",
        "t4": "QS",
        "r1": "3C 4C 5C",
        "r2": "6C",
    }
    game = game_of("glenwood", ending_with(**layout))
    for turned in after(game, "draw"), after(game, "draw undo redo"):
        assert (talon(turned), turned.position.redeals_left) == (("JS 7D 2C", ""), 0)
    assert after(game, "draw undo").position.redeals_left == 1

    spent = after(game, "draw undo redo draw draw draw")
    assert talon(spent) == ("", "2C 7D JS")
    with pytest.raises(Illegal, match="no redeals left"):
        after(spent, "draw")


@pytest.mark.parametrize(("name", "passes"), [("rainbow", 1), ("glenwood", 2), ("storehouse", 3)])
def test_a_game_allows_its_number_of_passes(name, passes):
    ranks = "23456789TJQKA"
    home = {f"f{suit}": " ".join(rank + suit for rank in ranks) for suit in "CDH"}
    game = game_of(name, {"s": "AS", "fS": " ".join(rank + "S" for rank in ranks[:-1]), **home})
    draws = 0
    while "draw" in legal(game):
        game, draws = after(game, "draw"), draws + 1
    # One draw for the card in each pass, and one between passes to turn it back.
    assert draws == 2 * passes - 1
