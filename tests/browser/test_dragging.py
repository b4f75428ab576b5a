import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.positions import danish


def test_a_card_let_go_near_its_place_or_outside_the_window_goes_back(table):
    table.open_layout(*danish(w="2H"))
    place = table.card("2H").bounding_box()
    x, y = table.point_at(table.card("2H"))
    for across, down in (0, -10), (10, 0), (0, -2000), (3000, 0):
        table.page.mouse.move(x, y)
        table.page.mouse.down()
        table.page.mouse.move(x + across, y + down, steps=4)
        assert table.card("2H").bounding_box() != place
        table.page.mouse.up()
        table.settle()
        assert (table.card("2H").bounding_box(), table.lit_piles()) == (place, [])
    assert table.server_state()["step"] == 0


def test_a_refused_drop_says_why_and_the_card_goes_back(animated):
    animated.open_layout(*danish(w="7H"))
    place = animated.card("7H").bounding_box()
    animated.drag(animated.card("7H"), animated.pile("t1"))
    expect(animated.notice).to_have_text("The 7♥ needs a black 8.")
    animated.settle()
    assert (animated.card("7H").bounding_box(), animated.step) == (place, 0)


def test_any_foundation_takes_a_card_for_its_own(table):
    table.open_layout(*danish(w="2H"))
    table.drag(table.card("2H"), table.pile("fC"))
    table.expect_step(1)
    assert table.shown_piles()["fH"] == ["AH", "2H"]


def test_a_finger_drags_a_whole_pile(new_table):
    table = new_table(viewport=PHONE, has_touch=True, is_mobile=True)
    table.open_layout(*danish(t1="8H 7C 6H"))
    (x, y), (end, _) = table.point_at(table.card("7C")), table.point_at(table.pile("t2"))
    screen = table.page.context.new_cdp_session(table.page)
    for kind, xs in [("Start", [x]), ("Move", [x + 30]), ("Move", [end]), ("End", [])]:
        points = [{"x": x, "y": y} for x in xs]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    table.expect_step(1)
    assert table.shown_piles()["t2"] == ["9S", "8H", "7C", "6H"]


def test_quick_touches_each_count(new_table):
    table = new_table(viewport=PHONE, has_touch=True, is_mobile=True).open_layout(*danish())
    for target in [table.pile("s")] * 3:
        table.touch(target)
    table.expect_step(3)
    for target in [table.button("Undo")] * 3:
        table.touch(target)
    table.expect_step(6)
    assert table.shown_piles()["w"] == []


def carry(table, code, pile):
    table.page.mouse.move(*table.point_at(table.card(code)))
    table.page.mouse.down()
    table.page.mouse.move(*table.point_at(table.pile(pile)), steps=3)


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
    place = table.card("8H").bounding_box()
    for name, interrupt in INTERRUPTIONS.items():
        carry(table, "8H", "t2")
        assert table.card("8H").bounding_box() != place, name
        interrupt(table.page)
        table.settle()
        assert (table.card("8H").bounding_box(), table.lit_piles()) == (place, []), name
        table.page.mouse.up()
    assert table.server_state()["step"] == 0


def test_a_drag_outlives_a_reply_even_one_that_shifts_the_cards_place(animated):
    animated.open_layout(*danish(w="KH QH 8H", t1="2H"))
    with animated.replies_held():
        animated.click(animated.card("2H"))
        carry(animated, "8H", "t2")
        in_hand = animated.card("8H").bounding_box()
        animated.pile("w").evaluate("(pile) => { pile.parentElement.style.marginLeft = '30px' }")
    animated.expect_step(1)
    animated.settle()
    assert animated.card("8H").bounding_box() == pytest.approx(in_hand, abs=1)
    animated.page.mouse.up()
    animated.expect_step(2)
    assert animated.shown_piles()["t2"] == ["9S", "8H"]


def test_a_drag_ends_when_a_reply_covers_its_card(table):
    table.open_layout(*danish(w="8H"))
    with table.replies_held():
        table.click(table.pile("s"))
        carry(table, "8H", "t2")
    table.expect_step(1)
    assert table.lit_piles() == []
    table.page.mouse.up()
    table.assert_equals_server()
