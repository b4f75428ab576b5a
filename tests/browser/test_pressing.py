"""Whether a press is a tap, a hold or nothing."""

from tests.browser.positions import danish


def test_only_a_long_and_steady_press_on_the_stock_seeks(timed):
    page, mouse = timed.open_layout(*danish()).page, timed.page.mouse
    sent = timed.network.catch("*/actions", times=9)
    box = timed.box("s")
    x, y = box["x"] + 20, box["y"] + 20

    def expect_sent(action):
        step, request = timed.step, sent.take()
        assert f"action={action}" in request.body
        request.go_on()
        timed.expect_step(step + 1)
        timed.run_for(1000)

    for milliseconds, drift, action in (500, 0, "draw"), (600, 20, "seek"), (600, 40, "draw"):
        mouse.move(x, y)
        mouse.down()
        mouse.move(x, y + drift)
        timed.run_for(milliseconds)
        mouse.up()
        expect_sent(action)

    # Android tells of a hold by asking for a menu, which then must not open.
    menu = "board.dispatchEvent(new Event('contextmenu', { bubbles: true, cancelable: true }))"
    mouse.down()
    assert not page.evaluate(menu)
    expect_sent("seek")
    mouse.up()
    timed.page.keyboard.press("u")
    expect_sent("undo")


def test_a_slow_and_unsteady_press_on_a_card_is_a_tap(timed):
    mouse = timed.open_layout(*danish(w="2H")).page.mouse
    (x, y), place = timed.point_at("2H"), timed.box("2H")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 4, y + 4)
    timed.run_for(1000)
    assert timed.box("2H") == place
    mouse.up()
    assert timed.log() == ["w-f"]


def test_a_tap_is_for_the_card_that_was_pressed_though_a_reply_covers_it(timed):
    timed.open_layout(*danish(w="2H", s="2C 2D 2S"))
    with timed.replies_held():
        timed.click("s")
        timed.page.mouse.move(*timed.point_at("2H"))
        timed.page.mouse.down()
    timed.expect_step(1)
    timed.page.mouse.up()
    timed.expect_notice("Only the top card")
    assert timed.log() == ["draw"]
