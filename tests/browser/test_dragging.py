import time
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish


def test_a_card_let_go_near_its_place_or_outside_the_window_goes_back(table):
    table.open_layout(*danish(w="2H"))
    place = table.box("2H")
    x, y = table.point_at("2H")
    for across, down in (0, -10), (10, 0), (0, -2000), (3000, 0):
        table.page.mouse.move(x, y)
        table.page.mouse.down()
        table.page.mouse.move(x + across, y + down, steps=2)
        assert table.box("2H") != place
        table.page.mouse.up()
        table.settle()
        assert (table.box("2H"), table.lit_piles()) == (place, [])
    assert table.server_state()["step"] == 0

    # Any foundation takes it, for its own.
    table.drag("2H", "fC")
    table.expect_step(1)
    assert table.shown_piles()["fH"] == ["AH", "2H"]


def test_a_refused_drop_says_why_and_the_card_goes_back(animated):
    animated.open_layout(*danish(w="7H"))
    place = animated.box("7H")
    animated.drag("7H", "t1")
    expect(animated.notice).to_have_text("The 7♥ needs a black 8.")
    animated.settle()
    assert (animated.box("7H"), animated.step) == (place, 0)


def test_a_drop_goes_to_a_pile_that_takes_it_if_enough_of_the_card_is_over_that(table):
    table.open_layout(*danish(w="8H", t1="KC"))
    (x, y), width = table.point_at("t2"), table.box("8H")["width"]

    def drop(share):
        table.carry("8H", "t2")
        table.page.mouse.move(x - width * (1 - share), y)
        table.page.mouse.up()

    drop(0.15)
    table.expect_notice("needs a black 9")
    table.settle()
    drop(0.3)
    assert table.log() == ["w-t2"]


def test_only_a_card_that_is_free_is_lifted_and_a_drag_takes_over_from_a_tap(table):
    table.open_layout(*danish(w="KH 8H", t3="5C 4D"))
    for code in "AH", "KH":
        place = table.box(code)
        table.carry(code, "t4")
        assert table.box(code) == place, code
        table.page.mouse.up()
    table.page.keyboard.press("w")
    table.carry("4D", "5C")
    assert (table.count(".held"), table.lit_piles()) == (0, ["t4"])
    # On its own pile.
    table.page.mouse.up()
    assert table.count(".htmx-request, .refusal") == 0


def test_a_finger_drags_a_whole_pile(phone):
    phone.open_layout(*danish(t1="8H 7C 6H"))
    (x, y), (end, _) = phone.point_at("7C"), phone.point_at("t2")
    seconds = count(time.time())
    screen = phone.page.context.new_cdp_session(phone.page)
    for kind, xs in [("Start", [x]), ("Move", [x + 30]), ("Move", [end]), ("End", [])]:
        # Slowly, or it ends as a fling, which swallows the next tap in this tab.
        touch = {"touchPoints": [{"x": x, "y": y} for x in xs], "timestamp": next(seconds)}
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", **touch})
    phone.expect_step(1)
    assert phone.shown_piles()["t2"] == ["9S", "8H", "7C", "6H"]


def test_quick_touches_each_count(phone):
    phone.open_layout(*danish())
    for _ in range(3):
        phone.touch("s")
    phone.expect_step(3)
    undo = phone.read("#undo", "getBoundingClientRect().toJSON()")
    for _ in range(3):
        phone.page.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
    phone.expect_step(6)
    assert phone.shown_piles()["w"] == []


def fire(event, target="window"):
    return lambda page: page.evaluate(f"{target}.dispatchEvent({event})")


MOUSE = "{ pointerId: 1, isPrimary: true, bubbles: true }"
INTERRUPTIONS = {
    "a move with no button down": fire(f"new PointerEvent('pointermove', {MOUSE})"),
    "a new press": fire(f"new PointerEvent('pointerdown', {MOUSE})", "board"),
    "a cancelled pointer": fire(f"new PointerEvent('pointercancel', {MOUSE})"),
    "a lost capture": fire(f"new PointerEvent('lostpointercapture', {MOUSE})", "board"),
    "another window": fire("new Event('blur')"),
    "another tab": fire("new Event('visibilitychange', { bubbles: true })", "document"),
    "a context menu": fire("new Event('contextmenu')"),
    "a turned screen": fire("new Event('resize')"),
    "Escape": lambda page: page.keyboard.press("Escape"),
}


def test_however_a_drag_is_interrupted_the_card_goes_back(table):
    table.open_layout(*danish(w="8H"))
    place = table.box("8H")
    for name, interrupt in INTERRUPTIONS.items():
        table.carry("8H", "t2")
        assert table.box("8H") != place, name
        interrupt(table.page)
        table.settle()
        assert (table.box("8H"), table.lit_piles()) == (place, []), name
        table.page.mouse.up()
    assert table.server_state()["step"] == 0


def test_another_finger_does_not_disturb_a_drag(table):
    table.open_layout(*danish(w="8H")).carry("8H", "t2")
    in_hand = table.box("8H")
    for kind in "down", "move", "cancel", "up":
        event = f"new PointerEvent('pointer{kind}', {{ pointerId: 2, bubbles: true }})"
        fire(event, "board")(table.page)
        assert (table.box("8H"), table.lit_piles()) == (in_hand, ["t1", "t2"]), kind
    table.page.mouse.up()
    assert table.log() == ["w-t2"]


def test_a_drag_outlives_a_reply_even_one_that_shifts_the_cards_place(animated):
    animated.open_layout(*danish(w="KH QH 8H", t1="2H"))
    with animated.replies_held():
        animated.click("2H")
        animated.carry("8H", "t2")
        in_hand = animated.box("8H")
        animated.pile("w").evaluate("(pile) => { pile.parentElement.style.marginLeft = '30px' }")
    animated.expect_step(1)
    animated.settle()
    assert animated.box("8H") == pytest.approx(in_hand, abs=1)
    # The reply has opened a space.
    assert animated.lit_piles() == ["t1", "t2"]
    animated.page.mouse.up()
    animated.expect_step(2)
    assert animated.shown_piles()["t2"] == ["9S", "8H"]


def test_a_drag_ends_when_a_reply_covers_its_card(table):
    table.open_layout(*danish(w="8H"))
    with table.replies_held():
        table.click("s")
        table.carry("8H", "t2")
    table.expect_step(1)
    table.settle()
    assert (table.lit_piles(), table.read("[data-card='8H']", "getAnimations().length")) == ([], 0)
    table.page.mouse.up()
    table.assert_equals_server()
