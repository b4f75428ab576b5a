"""What only a browser shows of the stock: holding, looking ahead, the queue, and the room."""

import pytest
from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.geometry import LAPTOP, SHORT, SIDEWAYS, faults, resize
from tests.browser.positions import ONE_GAME_OF_EACH_RESERVE, layout_of
from tests.support.playing import start

LINK = "/deal/danish-canfield/1"


def tile(table, name):
    return table.page.locator(f".tile[aria-label^='{name}']")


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
    table.open(LINK).page.click("#stock-switch")
    table.page.locator("button.tile").last.click()
    table.expect_step(1)
    far, would_play = tile(table, "7 of hearts"), table.page.locator(".would-play")
    with table.replies_held():
        table.page.keyboard.press("d")
        far.dblclick()
    expect(far).to_have_accessible_name("7 of hearts, fits, on top of the waste")

    queen = tile(table, "queen of hearts")
    # As a finger, which does not point before it presses.
    queen.dispatch_event("hold")
    expect(would_play).to_have_text(["2", "7", "7"])
    expect(table.page.locator(".seen-note:visible")).to_contain_text("After the Q♥")
    assert table.log() == ["draw:9", "draw", "draw:5"]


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
