"""What only a browser shows of the stock: holding, looking ahead, the queue, and the room."""

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.geometry import LAPTOP, SHORT, SIDEWAYS, faults, resize
from tests.browser.positions import ONE_GAME_OF_EACH_RESERVE, layout_of
from tests.support.playing import start
from tests.support.records import ending_with

LINK = "/deal/danish-canfield/1"


def tile(table, name):
    return table.page.locator(f".tile[aria-label^='{name}']")


@pytest.fixture
def seen(client, timed):
    """Every card has been seen, and the 7♥ is on top of the waste."""
    client.post("/seen-stock", data={"is_open": "true"})
    game = start(client, "danish-canfield", seed="1").play("draw:9", "draw", "draw:5")
    return timed.as_player(client).open(game.page)


def names(table, selector):
    return table.page.evaluate(
        "(them) => [...document.querySelectorAll(them)].map((it) => it.ariaLabel.split(',')[0])",
        selector,
    )


def test_holding_the_stock_seeks_once_and_the_cards_flick_past(animated):
    table = animated.open(LINK)
    with table.page.expect_response("**/flights.js"):
        table.click("s")
    table.expect_step(1)
    table.page.mouse.down()
    for count in 6, 0:
        table.until("document.querySelectorAll('.loose:not(.back)').length === value", count)
        table.page.evaluate("document.getAnimations().forEach((it) => it.updatePlaybackRate(10))")
    table.page.mouse.up()
    assert table.log() == ["draw", "draw:6"]


def test_taps_wait_their_turn_by_card_and_a_hold_only_looks_ahead(table):
    opening = table.open(LINK).network.catch()
    table.page.click("#stock-switch")
    table.expect_text("#seen-stock", "Waiting")
    opening.take().go_on()
    table.page.locator("button.tile").last.click()
    table.expect_step(1)
    far, would_play = tile(table, "7 of hearts"), table.page.locator(".would-play")
    with table.replies_held():
        table.page.keyboard.press("d")
        far.dblclick()
        assert names(table, ".chosen") == ["7 of hearts"]
    expect(far).to_have_accessible_name("7 of hearts, fits, on top of the waste")

    queen = tile(table, "queen of hearts")
    # As a finger, which does not point before it presses.
    hold = "(it) => !it.dispatchEvent(new Event('hold', { bubbles: true, cancelable: true }))"
    # The second is left to become a slow tap.
    assert [queen.evaluate(hold) for _ in range(2)] == [True, False]
    for lifting in "pointerover", "pointerleave":
        table.page.dispatch_event("#board", lifting, {"pointerType": "touch"})
    expect(would_play).to_have_text(["2", "7", "7"])
    expect(table.page.locator(".seen-note:visible")).to_contain_text("After the Q♥")
    assert table.log() == ["draw:9", "draw", "draw:5"]


def test_a_mouse_looks_ahead_from_the_card_that_it_rests_on_and_plays_the_top_one(seen):
    def pointed_after(milliseconds):
        seen.run_for(milliseconds)
        return names(seen, ".pointed"), seen.count(".ahead"), seen.count(".would-come-up")

    tile(seen, "2 of spades").hover()
    assert pointed_after(150) == ([], 0, 0)
    for away in seen.point_at("t1"), (0, 0):
        tile(seen, "queen of hearts").hover()
        assert pointed_after(150) == ([], 0, 0)
        assert pointed_after(50) == (["queen of hearts"], 1, 10)
        seen.page.mouse.move(*away)
        assert pointed_after(0) == ([], 0, 0)
    tile(seen, "7 of hearts").click()
    seen.expect_step(4)
    assert seen.shown_piles()["t3"] == ["8C", "7H"]


def test_arrows_go_along_its_rows_and_columns_and_tab_stops_at_the_cards_that_fit(seen):
    assert names(seen, ".tile:not([tabindex='-1'])") == names(seen, ".tile.fits")
    seen.page.focus("#seen-stock")
    # A row has 18 cards.
    for key, name in [
        ("ArrowRight", "jack of diamonds"),
        ("ArrowRight", "3 of hearts"),
        ("ArrowUp", "king of hearts"),
        ("ArrowUp", "king of hearts"),
        ("ArrowLeft", "queen of spades"),
        ("ArrowDown", "jack of diamonds"),
        ("Tab", "2 of spades"),
    ]:
        seen.page.keyboard.press(key)
        assert names(seen, ":focus") == names(seen, ".pointed") == [name], key
    seen.page.keyboard.press("Escape")
    assert names(seen, ".pointed") == []
    seen.page.keyboard.press("Tab")
    seen.page.focus("#undo")
    assert names(seen, ".pointed") == []


def test_it_scrolls_to_the_top_card_and_closes_if_another_tab_has_or_it_cannot_open(
    seen, console_errors
):
    resize(seen, 320, 400)
    for step, action, is_scrolled in (4, "draw:4", True), (5, "draw", False):
        seen.page.locator(f".tile[value='{action}']").dispatch_event("click")
        seen.expect_step(step)
        top, room = (seen.read(it, "getBoundingClientRect().toJSON()") for it in (".top", ".tiles"))
        assert room["top"] <= top["top"] < top["bottom"] <= room["bottom"]
        assert bool(seen.read(".tiles", "scrollTop")) == is_scrolled
    assert seen.count(".tile[tabindex='-1']") == seen.count(".tile:not(.fits, .top)")

    seen.page.request.post("/seen-stock", form={"is_open": "false"})
    seen.page.keyboard.press("d")
    seen.expect_none("#seen-stock, .shows-stock")
    opening = seen.network.catch()
    seen.page.keyboard.press("l")
    opening.take().answer(500)
    seen.expect_none("#seen-stock, .shows-stock")
    console_errors.clear()


def test_a_second_tap_takes_a_redeal_and_a_card_that_does_not_come_up_says_so(client, timed):
    client.post("/seen-stock", data={"is_open": "true"})
    game = start(client, "canfield", seed="1").play("draw:12")
    timed.as_player(client).open(game.page).read(".tile[aria-disabled]", "click()")
    expect(timed.page.locator(".seen-note:visible")).to_contain_text("Draws do not bring up")

    timed.open(start(client, "glenwood", layout=ending_with(s="KS QS JS")).play("draw:3").page)
    for asked in ["queen of spades"], []:
        tile(timed, "queen of spades").click()
        assert names(timed, ".asked") == asked
    timed.expect_step(2)
    assert timed.shown_piles()["w"] == ["JS", "QS"]


def test_by_keys_it_opens_draws_and_closes_and_axe_finds_no_violation(table, still):
    table.open("/deal/glenwood/1")
    for key in "5fssl":
        table.page.keyboard.press(key)
    expect(table.page.locator("#seen-stock")).to_be_focused()
    step = table.step
    assert still.copy(table).violations("#board") == []
    # A tap on a card that takes the redeal only asks.
    table.page.locator("button.dim").first.click()
    expect(table.page.get_by_text("Tap again to go ahead.").first).to_be_visible()
    table.page.keyboard.press("ArrowRight")
    table.expect_none(".asked")
    wanted = table.page.locator(".tile:focus").get_attribute("id")
    table.page.keyboard.press("Enter")
    table.expect_step(step + 1)
    expect(table.page.locator(".top:focus")).to_have_id(wanted)
    table.page.keyboard.press("l")
    table.expect_none("#seen-stock")
    expect(table.page.locator("#stock-switch")).to_be_focused()


@pytest.mark.parametrize("game", [*ONE_GAME_OF_EACH_RESERVE, "american-toad"])
def test_it_hides_no_card_of_a_long_pile_on_a_small_phone(client, still, game):
    client.post("/seen-stock", data={"is_open": "true"})
    seen = start(client, game, layout=layout_of(GAMES[game], longest=7)).play("draw:20")
    resize(still, *SHORT)
    assert still.show(client.get(seen.page)).count(".tile")
    assert faults(still, [SHORT, SIDEWAYS, LAPTOP]) == []


def test_back_in_a_lesson_shows_the_step_before_with_its_words(table):
    task = table.open("/learn/danish-canfield?lesson=7").page.locator("#task")
    tile(table, "8 of clubs").click()
    table.expect_step(1)
    then = table.shown_piles(), task.text_content()
    # A click so soon in the same place would be half of a double tap.
    table.page.locator(".top").press("Enter")
    table.expect_step(2)
    table.page.go_back()
    expect(task).to_have_text(then[1])
    assert (table.step, table.shown_piles()) == (1, then[0])
