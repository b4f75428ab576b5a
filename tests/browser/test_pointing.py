"""A tap on a card and then on its destination is one move, though the first tap has made it."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish

# The 8♥ can go only on the 9♣, and then both can go on the 10♦.
ONWARD = {"w": "8H", "t2": "TD"}


def tap(table, name, *, after_ms=1000):
    table.run_for(after_ms)
    table.click(name)


def move_by_one_tap(table, code):
    step = table.step
    tap(table, code)
    table.expect_step(step + 1)


def test_the_pair_is_one_move_even_after_a_pause_and_one_more_tap_plays_on(timed):
    move_by_one_tap(timed.open_layout(*danish(**ONWARD)), "8H")
    tap(timed, "8H", after_ms=14_000)
    assert (timed.log(), timed.lit_piles()) == (["w-t1"], [])
    timed.expect_notice("tap it again")
    tap(timed, "9C")
    assert timed.log() == ["w-t1", "t1-t2:2"]


def test_a_pair_of_double_taps_is_one_move(timed):
    timed.open_layout(*danish(**ONWARD))
    for pile in ("w", "t1"):
        tap(timed, pile, after_ms=100)
        tap(timed, pile, after_ms=150)
        assert timed.log() == ["w-t1"]


def test_a_tap_after_long_thought_is_a_tap_of_its_own(timed):
    move_by_one_tap(timed.open_layout(*danish(**ONWARD)), "8H")
    tap(timed, "9C", after_ms=16_000)
    assert timed.log() == ["w-t1", "t1-t2:2"]


def test_so_is_a_tap_after_any_other_gesture(table):
    """Even on a card that the move has yet to cover."""
    table.open_layout(*danish(r1="8H", t2="TD"))
    with table.replies_held():
        table.page.keyboard.type("drd")
        table.click("9C")
    assert table.log() == ["draw", "r1-t1", "draw", "t1-t2:2"]


def test_two_keys_are_a_pair_too_and_a_card_that_cannot_go_on_is_not_refused(table):
    table.open_layout(*danish(w="8H", t2="KD")).page.keyboard.type("w1")
    table.expect_notice("One tap was enough: the card has already moved.")
    assert (table.log(), table.lit_piles()) == (["w-t1"], [])


def test_pointing_a_card_home_collects_no_other_until_asked_again(timed):
    move_by_one_tap(timed.open_layout(*danish(r1="2D", w="2H")), "2H")
    tap(timed, "fS", after_ms=5000)
    assert timed.log() == ["w-f"]
    timed.expect_notice("To collect more, tap again.")
    tap(timed, "fS")
    assert timed.log() == ["w-f", "collect r1-f"]


@pytest.mark.parametrize(
    ("piles", "tapped", "log"),
    [
        ({"w": "KH", "t3": "", "t4": ""}, "t4", ["w-t3", "undo", "w-t4"]),
        # The 3♠ could be meant to go on the 4♦, so the table asks.
        ({"w": "2H", "t4": "3S", "t3": "4D"}, "t4", ["w-f"]),
        ({"w": "2H", "t4": "3S", "t3": "4D", "t2": "4H"}, "t4", ["w-f"]),
        ({"w": "2H", "t4": "3S", "fS": "AS 2S"}, "t4", ["w-f", "t4-f"]),
        ({"w": "2H", "t4": "8D", "t2": "KD"}, "t4", ["w-f", "t4-t1"]),
    ],
    ids=["another space", "a card that can move", "in two ways", "the next home", "no destination"],
)
def test_a_tap_on_another_pile(timed, piles, tapped, log):
    move_by_one_tap(timed.open_layout(*danish(**piles)), piles["w"])
    tap(timed, tapped)
    assert (timed.log(), timed.lit_piles()) == (log, [])
    timed.assert_equals_server()


def test_on_a_slow_connection_each_pair_waits_its_turn(table):
    table.open_layout(*danish(**ONWARD, r1="2H", t4="3S"))
    with table.replies_held():
        table.page.keyboard.type("r4")
        table.click("8H")
        table.click("9C")
    assert table.log() == ["r1-f", "undo", "r1-t4", "w-t1"]


def test_a_foundation_tapped_before_the_card_has_left_is_no_dropped_move(table):
    table.open_layout(*danish(r1="2H"))
    with table.replies_held():
        table.page.keyboard.press("d")
        table.click("2H")
        table.click("AH")
    assert table.log() == ["draw", "r1-f"]
    expect(table.notice).to_be_empty()


def test_a_pair_outlasts_a_reload(table):
    move = table.open_layout(*danish(**ONWARD)).network.catch()
    table.click("8H")
    move.take()
    table.click("9C")
    table.page.reload()
    table.expect_notice("tap it again")
    assert table.log() == ["w-t1"]
