"""Slow and lost connections."""

from random import Random

from playwright.sync_api import expect

from tests.browser.chromium import delay_network
from tests.browser.network import lose_the_reply
from tests.browser.positions import danish
from tests.support.playing import start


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
        expect(animated.notice).to_be_empty()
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


def test_a_move_is_sent_again_after_ever_longer_pauses_or_when_the_network_is_back(
    timed, console_errors
):
    move = timed.open_layout(*danish()).network.catch(times=6)
    timed.click("s")
    for status, pause in (408, 400), (502, 800), (503, 1600), (504, 3200), (503, 4000):
        move.take().answer(status)
        timed.expect_none(".htmx-request")
        timed.run_for(pause - 1)
        assert timed.count(".htmx-request") == 0, pause
        timed.run_for(1)
    move.take().fail()
    timed.expect_none(".htmx-request")
    timed.page.evaluate("dispatchEvent(new Event('online'))")
    timed.expect_step(1)
    console_errors.clear()


def test_undo_takes_back_a_first_move_that_is_still_on_its_way(table):
    move = table.open("/deal/rainbow/1").network.catch()
    table.page.keyboard.type("du")
    move.take().go_on()
    assert table.log() == ["draw", "undo"]


def test_a_result_becomes_a_challenge_only_once_its_moves_have_arrived(client, table):
    def challenge():
        table.read("#sharing", "showPopover()")
        table.button("Challenge a friend").press("Enter")

    game, page = start(client, seed="1").play("draw"), table.page
    table.as_player(client).open(game.page)
    hints = table.network.catch("*/hint", times=2)
    page.keyboard.press("h")
    # Coming back to the tab does not cut a question off.
    page.evaluate("dispatchEvent(new Event('focus'))")
    hints.take().go_on()
    table.expect_notice("Hint:")
    table.until("document.querySelector('.shown')")
    with table.replies_held():
        page.keyboard.press("d")
        table.expect_none(".shown")
        challenge()
        table.expect_notice("Your moves are kept")
        table.expect_none(":popover-open")
    table.expect_step(2)
    page.keyboard.press("h")
    challenge()
    page.wait_for_url("**/challenge**")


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


def test_a_tap_on_the_seen_stock_is_dropped_rather_than_spend_a_redeal(client, table):
    client.post("/seen-stock", data={"is_open": "true"})
    game = start(client, "storehouse", seed="1").play("draw:30", "draw")
    table.as_player(client).open(game.page)
    near = table.page.locator(".tile[value='draw:2']")
    with table.replies_held():
        near.dblclick()
    assert table.log() == ["draw:30", "draw", "draw:2"]
    expect(table.notice).to_be_empty()
    with table.replies_held():
        table.page.keyboard.type("ddd")
        near.press("Enter")
    table.expect_notice("not played")


def test_a_move_waits_neither_for_a_hint_nor_for_one_that_was_queued_before_it(timed):
    timed.open_layout(*danish(w="2D 2H")).network.catch("*/hint", times=2)
    timed.button("Hint").click()
    timed.run_for(2000)
    expect(timed.notice).to_have_text("Thinking…")
    expect(timed.page.locator("#offline")).to_be_empty()
    timed.click("2H")
    timed.expect_step(1)
    timed.run_for(2000)
    expect(timed.page.locator("#offline")).to_be_empty()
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
