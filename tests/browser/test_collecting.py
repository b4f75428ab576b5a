"""Safe cards go home by a key, a tap or a preference, and a finish plays as a run."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.records import ending_with

# The 2♥ and then the 2♦ are safe, once the 8♥ has left the reserve.
UNDER_AN_EIGHT = {"r1": "KH 2D 2H 8H", "t2": "JS", "w": "4D", "t4": "QS"}


def collecting_by_itself(table, **piles):
    return table.prefer("auto-collect").open_layout(*danish(**piles))


def hold_the_collect(table):
    """Plays the reserve's card, and returns the collect that follows."""
    collect = table.network.catch("*/actions", body="*collect*")
    table.page.keyboard.press("r")
    return collect.take()


def test_a_key_or_a_tap_on_a_foundation_collects_and_one_undo_takes_it_back(table):
    table.open_layout(*danish(r1="KH 2D 2H")).page.keyboard.press("a")
    table.expect_text(
        "#announcement",
        "Collect 2 cards. 2♥ to its foundation. 2♦ to its foundation. reserve: king of hearts.",
    )
    table.page.keyboard.press("u")
    table.expect_text("#announcement", "Undo. Collect 2 cards.")
    table.click("fS")
    table.expect_step(3)
    # With reduced motion there is no run.
    assert table.count(".running") == 0
    table.assert_equals_server()
    replay = table.page.request.get(table.page.url.replace("/game/", "/replay/") + "?step=3")
    assert "Collect 2 cards" in replay.text()


def test_the_preference_never_fights_an_undo_a_redo_or_a_reload(table):
    """Nor does it follow a return to the tab, or a move that is refused."""
    collecting_by_itself(table, **UNDER_AN_EIGHT).page.keyboard.press("r")
    table.expect_step(2)
    for step, key in enumerate("uuy", start=3):
        table.page.keyboard.press(key)
        table.expect_step(step)
    with table.page.expect_response("**/table?step=5"):
        table.page.evaluate("dispatchEvent(new Event('focus'))")
    table.drag("QS", "t1")
    table.expect_notice("needs a red")
    table.page.reload()
    assert table.log() == ["r1-t1", "collect r1-f r1-f", "undo", "undo", "redo"]


def test_taps_that_wait_go_before_it(table):
    collecting_by_itself(table, **UNDER_AN_EIGHT)
    with table.replies_held():
        # The last is on a card that cannot move.
        table.page.keyboard.type("rw4")
    table.expect_step(3)
    assert table.log() == ["r1-t1", "w-t3", "collect r1-f r1-f"]


def test_it_waits_while_a_card_is_held(table):
    collecting_by_itself(table, **UNDER_AN_EIGHT | {"t4": "5S"})
    with table.replies_held():
        table.page.keyboard.type("rw")
    table.expect_step(1)
    assert (table.log(), table.lit_piles()) == (["r1-t1"], ["t3", "t4"])


@pytest.mark.parametrize(("keys", "then"), [("rfaw", ["w-t3"]), ("u", ["undo", "undo"])])
def test_a_gesture_made_while_it_is_on_its_way_keeps_its_meaning(table, keys, then):
    """To play a card that it takes is no fault, and neither is asking to collect."""
    collect = hold_the_collect(collecting_by_itself(table, **UNDER_AN_EIGHT))
    table.page.keyboard.type(keys)
    collect.go_on()
    table.expect_step(2 + len(then))
    assert table.log() == ["r1-t1", "collect r1-f r1-f", *then]
    table.expect_none("#notice.refusal")


def test_a_card_dropped_on_one_that_is_being_collected_follows_it_home(table):
    piles = {"fC": "AC 2C", "fS": "AS 2S", "fH": "AH", "t2": "3S", "w": "2H", "r1": "8H"}
    collect = hold_the_collect(collecting_by_itself(table, **piles))
    table.drag("2H", "t2")
    collect.go_on()
    table.expect_step(3)
    assert table.log() == ["r1-t1", "collect t2-f", "w-f"]


def test_a_destination_that_is_chosen_meanwhile_still_gets_its_card(table):
    piles = {"r1": "2H KH", "t1": "", "t2": "", "t3": "5D", "w": "4C", "fC": "AC 2C 3C"}
    collect = hold_the_collect(collecting_by_itself(table, **piles))
    table.click("4C")
    table.click("3C")
    table.drag("5S", "t2")
    collect.go_on()
    table.expect_step(4)
    assert table.log() == ["r1-t1", "collect r1-f", "w-f", "t4-t2"]


def test_a_tap_follows_its_card_into_a_space_that_it_opens(table):
    _, layout = danish(r1="KH 4D 8H", t2="2H", t4="QS")
    collect = hold_the_collect(table.prefer("auto-collect").open_layout("canfield", layout))
    table.page.keyboard.press("r")
    collect.go_on()
    table.expect_step(3)
    assert table.log() == ["r1-t1", "collect t2-f", "t2-t3"]


def test_a_card_that_it_has_followed_is_not_taken_back_by_a_tap_on_another_space(table):
    collecting_by_itself(table, w="KH", t1="3C 2D", t3="", t4="").page.keyboard.press("w")
    table.expect_step(2)
    table.page.keyboard.press("4")
    table.expect_notice("One tap was enough")
    assert table.log() == ["w-t3", "collect t1-f"]


def test_a_finish_plays_as_a_run_that_a_tap_skips(animated):
    hearts = " ".join(f"{rank}H" for rank in "KQJT98765")
    animated.open_layout("danish-canfield", ending_with(w=hearts, s="2H 3H 4H", t1="KS"))
    for step, key in enumerate("de", start=1):
        animated.page.keyboard.press(key)
        animated.expect_step(step)
    ends = "document.getAnimations().map((a) => a.effect.getComputedTiming().endTime)"
    assert 1000 < max(animated.page.evaluate(ends)) < 3500
    # Slowed down, so that only the tap can end it.
    animated.page.evaluate("document.getAnimations().forEach((a) => a.updatePlaybackRate(0.001))")
    ending = animated.page.get_by_role("status").filter(has_text="You won!")
    expect(ending).to_have_css("opacity", "0")
    expect(animated.page.locator("#won")).not_to_be_focused()
    animated.page.mouse.click(5, 300)
    expect(animated.page.locator("#won")).to_be_focused()
