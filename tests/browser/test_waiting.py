"""Slow and lost connections."""

from random import Random

from playwright.sync_api import expect

from tests.browser.chromium import delay_network
from tests.browser.network import lose_the_reply
from tests.browser.positions import danish


def test_a_card_glides_to_its_pile_before_the_server_answers(animated):
    animated.open_layout(*danish(w="2H"))
    animated.page.evaluate(
        """() => addEventListener("click", () => {
            window.gliding = document.getAnimations().map((a) => a.effect.target.dataset.card);
        })"""
    )
    with animated.replies_held():
        animated.click("2H")
        assert (animated.shown_piles()["fH"], animated.step) == (["AH", "2H"], 0)
        assert "2H" in animated.page.evaluate("gliding")
    animated.expect_step(1)

    # A draw slides backs at once, and they turn on the reply.
    backs = animated.page.locator(".back.loose")
    with animated.replies_held():
        animated.click("s")
        assert (backs.count(), animated.shown_piles()["w"]) == (3, [])
    expect(backs).to_have_count(0)
    assert len(animated.shown_piles()["w"]) == 3


def test_fast_clicks_on_the_stock_all_draw_in_order(table):
    point = table.open("/deal/storehouse/1").point_at("s")
    # The first reply changes the address, and later clicks come between the other replies.
    first = table.network.catch()
    for number in range(6):
        table.page.mouse.click(*point)
        if number == 2:
            first.take().go_on()
    table.expect_step(6)
    assert len(table.shown_piles()["w"]) == 1 + 6
    table.assert_equals_server()


def test_a_slow_reply_shows_and_a_queued_tap_is_resolved_against_the_fresh_targets(timed):
    timed.open_layout(*danish(w="2H", r1="3H"))
    connection = timed.page.locator("#offline")
    with timed.replies_held():
        timed.click("2H")
        timed.click("3H")
        assert timed.read(".waiting", "dataset.card") == "3H"
        timed.run_for(500)
        expect(connection).to_be_hidden()
        timed.run_for(1400)
        expect(connection).to_be_visible()
        expect(connection).to_contain_text("Waiting for the site")
    timed.expect_step(2)
    expect(connection).to_be_hidden()
    assert timed.shown_piles()["fH"] == ["AH", "2H", "3H"]


def test_a_refusal_empties_the_queue_and_a_tap_on_a_card_since_covered_is_visibly_dropped(table):
    table.open_layout(*danish(w="7H", s="QH JH 2H"))
    with table.replies_held():
        table.drag("7H", "t1")
        table.click("s")
    table.expect_notice("needs a black 8")
    table.expect_none(".loose")
    assert table.log() == []

    with table.replies_held():
        table.click("s")
        table.click("7H")
    table.expect_notice("not played")
    assert table.log() == ["draw"]


def test_no_connection_clears_with_a_question_but_moves_wait_until_it_is_back(
    table, console_errors
):
    table.open_layout(*danish(w="2H")).page.context.set_offline(True)
    table.page.keyboard.press("h")
    table.expect_text("#offline", "No connection")
    table.click("r1")
    table.expect_none("#offline:not(:empty), #notice:not(:empty)")

    table.click("2H")
    table.click("s")
    table.expect_text("#offline", "No connection")
    table.page.context.set_offline(False)
    table.expect_step(2)
    table.expect_none("#offline:not(:empty)")
    table.assert_equals_server()
    console_errors.clear()


def test_a_first_move_whose_reply_was_lost_is_not_doubled(table, console_errors):
    table.page.request.put("/api/v1/me", data={"name": "Ada"})
    move = table.open("/deal/rainbow/1").network.catch()
    table.click("s")
    lose_the_reply(move.take())
    table.expect_step(1)
    table.assert_equals_server()
    assert len(table.page.request.get("/me/data").json()["games"]) == 1
    console_errors.clear()


def test_a_move_that_something_else_answers_ends_as_the_server_has_it(table, console_errors):
    def move(code):
        request = table.network.catch("*/actions")
        table.click(code)
        return request.take()

    table.open_layout(*danish(w="2H", r1="2D", t1="2C"))
    move("2C").answer(403, "<h1>A proxy says no</h1>")
    table.expect_notice("did not go through")
    table.assert_equals_server()
    assert table.step == 0

    stored = move("2H")
    stored.deliver()
    stored.answer(500)
    table.expect_step(1)
    table.assert_equals_server()

    move("2D").answer(200, "<h1>Sign in to the Wi-Fi</h1>")
    table.expect_step(2)
    table.assert_equals_server()
    console_errors.clear()


def test_taps_that_waited_are_no_double_click_and_a_repeated_one_is_no_fault(timed):
    timed.open_layout(*danish(t1="4D 3S 2H", fS="AS 2S"))
    with timed.replies_held():
        timed.click("s")
        for code in "2H", "3S", "3S":
            timed.click(code)
            timed.run_for(400)
    timed.expect_step(3)
    assert timed.shown_piles()["t1"] == ["4D"]
    assert timed.read("#notice", "innerText") == ""


def test_a_move_waits_neither_for_a_hint_nor_for_one_that_was_queued_before_it(timed):
    timed.open_layout(*danish(w="2D 2H")).network.catch("*/hint", times=2)
    timed.button("Hint").click()
    expect(timed.notice).to_have_text("Thinking…")
    timed.click("2H")
    timed.expect_step(1)
    assert timed.shown_piles()["fH"] == ["AH", "2H"]

    with timed.replies_held():
        timed.page.keyboard.type("whd")
    timed.expect_step(3)
    timed.assert_equals_server()


def test_after_a_flurry_of_random_gestures_the_screen_equals_the_server(animated):
    """In Canfield, where a card that leaves a space sets another moving."""
    table, chance = animated, Random("canfield")
    delay_network(table.open("/deal/canfield/3").page, 60)
    piles = [table.box(name) for name in table.shown_piles()]
    points = [(box["x"] + 60, box["y"] + depth) for box in piles for depth in (15, 70)]
    mouse = table.page.mouse
    for key in "rfd":
        table.page.keyboard.press(key)
    for _ in range(20):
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
    table.until("!queue.hasUnsentMoves()")
    table.settle()
    table.assert_equals_server()
    assert table.step > 0
    assert table.page.evaluate("document.getAnimations().length") == 0
    table.expect_none(".loose, .waiting, .held")
