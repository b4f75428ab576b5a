"""Slow and lost connections."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import delay_network
from tests.browser.network import lose_the_reply, meet_next_post
from tests.browser.positions import danish


def test_a_card_glides_to_its_pile_before_the_server_answers(animated):
    animated.open_layout(*danish(w="2H"))
    animated.page.evaluate(
        """() => addEventListener("click", () => {
            window.gliding = document.getAnimations().map((a) => a.effect.target.dataset.card);
        })"""
    )
    with animated.replies_held():
        animated.click(animated.card("2H"))
        assert (animated.shown_piles()["fH"], animated.step) == (["AH", "2H"], 0)
        assert "2H" in animated.page.evaluate("gliding")
    animated.expect_step(1)

    # A draw slides backs at once, and they turn on the reply.
    backs = animated.page.locator(".back.loose")
    with animated.replies_held():
        animated.click(animated.pile("s"))
        assert (backs.count(), animated.shown_piles()["w"]) == (3, [])
    expect(backs).to_have_count(0)
    assert len(animated.shown_piles()["w"]) == 3


def test_fast_clicks_on_the_stock_all_draw_in_order(table):
    point = table.open("/deal/storehouse/1").point_at(table.pile("s"))
    # The first reply changes the address, and later clicks come between the other replies.
    held = []
    sent = meet_next_post(table.page, held.append)
    for number in range(8):
        table.page.mouse.click(*point)
        if number == 3:
            sent()
            held[0].continue_()
    table.expect_step(8)
    assert len(table.shown_piles()["w"]) == 1 + 8
    table.assert_equals_server()


def test_a_queued_tap_is_resolved_against_the_fresh_targets(table):
    table.open_layout(*danish(w="2H", r1="3H"))
    with table.replies_held():
        table.click(table.card("2H"))
        table.click(table.card("3H"))
        expect(table.page.locator(".waiting")).to_have_attribute("data-card", "3H")
    table.expect_step(2)
    assert table.shown_piles()["fH"] == ["AH", "2H", "3H"]


def test_a_queued_tap_on_a_card_since_covered_is_visibly_dropped(table):
    table.open_layout(*danish(w="KH", s="QH JH 2H"))
    with table.replies_held():
        table.click(table.pile("s"))
        table.click(table.card("KH"))
    expect(table.notice).to_contain_text("not played")
    assert table.server_state()["step"] == 1


def test_a_refusal_empties_the_queue(table):
    table.open_layout(*danish(w="7H"))
    with table.replies_held():
        table.drag(table.card("7H"), table.pile("t1"))
        table.click(table.pile("s"))
    expect(table.notice).to_contain_text("needs a black 8")
    expect(table.page.locator(".loose")).to_have_count(0)
    assert table.server_state()["step"] == 0


def test_moves_made_offline_are_sent_when_the_connection_is_back(table, console_errors):
    table.open_layout(*danish(w="2H"))
    table.page.context.set_offline(True)
    table.click(table.card("2H"))
    table.click(table.pile("s"))
    expect(table.page.locator("#offline")).to_be_visible()
    table.page.context.set_offline(False)
    table.expect_step(2)
    expect(table.page.locator("#offline")).to_be_empty()
    table.assert_equals_server()
    console_errors.clear()


@pytest.mark.parametrize("address", ["deal", "game"])
def test_a_move_whose_reply_was_lost_is_not_doubled(table, console_errors, address):
    if address == "deal":
        table.page.request.put("/api/v1/me", data={"name": "Ada"})
        table.open("/deal/rainbow/1")
    else:
        table.open_layout(*danish())

    meet_next_post(table.page, lose_the_reply)
    table.click(table.pile("s"))
    table.expect_step(1)
    table.assert_equals_server()
    assert len(table.page.request.get("/me/data").json()["games"]) == 1
    console_errors.clear()


def test_a_move_that_something_else_answers_ends_as_the_server_has_it(table, console_errors):
    def answered(handler):
        table.page.route("**/actions", handler, times=1)

    table.open_layout(*danish(w="2H", r1="2D", t1="2C"))
    answered(lambda proxy: proxy.fulfill(status=403, body="<h1>No</h1>"))
    table.click(table.card("2C"))
    expect(table.notice).to_contain_text("did not go through")
    table.assert_equals_server()
    assert table.step == 0

    answered(lambda stored: (stored.fetch(), stored.fulfill(status=500)))
    table.click(table.card("2H"))
    table.expect_step(1)
    table.assert_equals_server()

    answered(lambda hotel: hotel.fulfill(body="<h1>Sign in</h1>"))
    table.click(table.card("2D"))
    table.expect_step(2)
    table.assert_equals_server()
    console_errors.clear()


def test_a_slow_reply_shows_within_two_seconds(timed):
    timed.open_layout(*danish(w="2H"))
    connection = timed.page.locator("#offline")
    with timed.replies_held():
        timed.click(timed.card("2H"))
        timed.page.clock.run_for(500)
        expect(connection).to_be_hidden()
        timed.page.clock.run_for(1400)
        expect(connection).to_be_visible()
        expect(connection).to_contain_text("Waiting for the site")
    expect(connection).to_be_hidden()


def test_no_connection_clears_with_the_question_that_met_it(table, console_errors):
    table.open_layout(*danish()).page.context.set_offline(True)
    table.button("Hint").click()
    expect(table.page.locator("#offline")).to_be_visible()
    table.click(table.pile("w"))
    table.page.context.set_offline(False)
    expect(table.page.locator("#offline")).to_be_empty()
    expect(table.notice).to_be_empty()
    console_errors.clear()


def test_taps_that_waited_are_no_double_click_and_a_repeated_one_is_no_fault(timed):
    timed.open_layout(*danish(t1="4D 3S 2H", fS="AS 2S"))
    with timed.replies_held():
        timed.click(timed.pile("s"))
        for code in "2H", "3S", "3S":
            timed.click(timed.card(code))
            timed.page.clock.run_for(400)
    timed.expect_step(3)
    assert timed.shown_piles()["t1"] == ["4D"]
    assert timed.notice.inner_text() == ""


def test_a_move_does_not_wait_for_a_hint_that_was_queued_before_it(table):
    table.open_layout(*danish(w="2H"))
    table.page.route("**/hint", lambda route: None)
    with table.replies_held():
        for key in "whd":
            table.page.keyboard.press(key)
    table.expect_step(2)
    table.assert_equals_server()


def test_a_move_does_not_wait_for_a_hint(table):
    table.open_layout(*danish(w="2H"))
    table.page.route("**/hint", lambda route: None)
    table.button("Hint").click()
    expect(table.notice).to_have_text("Thinking…")
    table.click(table.card("2H"))
    table.expect_step(1)
    assert table.shown_piles()["fH"] == ["AH", "2H"]


def test_after_a_flurry_of_random_gestures_the_screen_equals_the_server(animated):
    """In Canfield, where a card that leaves a space sets another moving."""
    table, chance = animated, Random("canfield")
    delay_network(table.open("/deal/canfield/3").page, 60)
    piles = [table.pile(name).bounding_box() for name in table.shown_piles()]
    points = [(box["x"] + 60, box["y"] + depth) for box in piles for depth in (15, 70)]
    mouse = table.page.mouse
    for key in "rfd":
        table.page.keyboard.press(key)
    for _ in range(40):
        gesture = chance.choice(["tap", "drag", "key"])
        if gesture == "key":
            table.page.keyboard.press(chance.choice("dddduywr1234f"))
            continue
        mouse.move(*chance.choice(points))
        mouse.down()
        if gesture == "drag":
            mouse.move(*chance.choice(points), steps=2)
        mouse.up()
    queue = "new URL('table/queue.js', document.querySelector('[src$=\"/table.js\"]').src)"
    table.page.evaluate(f"import({queue}).then((queue) => {{ window.queue = queue }})")
    table.page.wait_for_function("() => !queue.hasUnsentMoves()")
    table.settle()
    table.assert_equals_server()
    assert table.step > 0
    assert table.page.evaluate("document.getAnimations().length") == 0
    expect(table.page.locator(".loose, .waiting, .held")).to_have_count(0)
