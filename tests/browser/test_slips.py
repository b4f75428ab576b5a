"""Double taps, held keys and other keyboards."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.me import new_code
from tests.support.playing import named, start
from tests.support.records import ending_with

SIDEWAYS = {"width": 844, "height": 390}


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Its taps carry their own times, so a double tap is one however slow the machine is."""

    def __init__(self, page):
        self._screen = page.context.new_cdp_session(page)
        self._time = time.time()

    def tap(self, point, *, after=1):
        self._time += after
        for kind, points in [
            ("touchStart", [dict(zip("xy", point, strict=True))]),
            ("touchEnd", []),
        ]:
            touch = {"type": kind, "touchPoints": points, "timestamp": self._time}
            self._screen.send("Input.dispatchTouchEvent", touch)

    def tap_again(self, point):
        self.tap(point, after=0.2)


def move_under(point, locator):
    """Wherever the layout puts a control today, on some screen it is under the finger."""
    locator.evaluate(
        """(control, [x, y]) => {
            const holder = control.closest("dialog, #outcome");
            holder.style.translate = "";
            const { left, top, width, height } = control.getBoundingClientRect();
            holder.style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
            holder.style.zIndex = 1000;
        }""",
        point,
    )


@pytest.fixture
def phone(phone):
    phone.page.set_viewport_size(SIDEWAYS)
    return phone


def test_a_double_tap_opens_a_sheet_and_does_no_more(phone):
    page, finger = phone.open_layout(*danish()).page, Finger(phone.page)
    page.keyboard.press("d")
    phone.expect_step(1)
    more = centre(phone.button("More"))
    finger.tap(more)
    finger.tap_again(more)
    assert phone.open_sheets() == ["menu"]

    restart = centre(phone.button("Restart"))
    finger.tap(restart)
    confirm = page.locator("#restart").get_by_role("button", name="Restart")
    phone.settle()
    move_under(restart, confirm)
    finger.tap_again(restart)
    assert "restart" in phone.open_sheets()
    assert phone.server_state()["step"] == 1
    finger.tap(restart)
    phone.expect_step(2)


def test_a_double_tap_that_closes_a_sheet_plays_nothing_beneath(phone):
    page, finger = phone.open_layout(*danish(w="2H")).page, Finger(phone.page)
    for pile in centre(phone.pile("s")), centre(phone.card("2H")):
        page.keyboard.press("n")
        move_under(pile, page.locator("#new-deal .close"))
        finger.tap(pile)
        finger.tap_again(pile)
        assert phone.open_sheets() == []
    finger.tap(centre(phone.button("Hint")))
    phone.expect_notice("Hint:")
    assert phone.server_state()["step"] == 0


def test_a_double_tap_on_the_last_card_leaves_the_win_on_show(phone):
    page, finger = phone.page, Finger(phone.page)
    phone.open_layout("danish-canfield", ending_with(t1="KH"))
    king = centre(phone.card("KH"))
    finger.tap(king)
    finger.tap(king)
    phone.expect_win()
    page.evaluate("addEventListener('submit', (e) => { e.preventDefault(); window.deals = 1 })")
    phone.settle()
    move_under(king, page.locator("#outcome").get_by_role("button", name="New deal"))
    finger.tap_again(king)
    assert not page.evaluate("window.deals")
    finger.tap(king)
    phone.until("window.deals")


def takes_a_tap(button, *, after_ms):
    return button.evaluate(
        """(button, age) => {
            button.scrollIntoView();
            // Shown afresh, with its time held still.
            button.style.display = "none";
            button.offsetWidth;
            button.style.display = "";
            for (const running of button.getAnimations()) running.currentTime = age;
            const { left, top, width, height } = button.getBoundingClientRect();
            return document.elementFromPoint(left + width / 2, top + height / 2) === button;
        }""",
        after_ms,
    )


def test_no_confirmation_in_settings_takes_a_tap_in_its_first_moments(site, client, still):
    def check(page, *names):
        still.show(page).page.evaluate("document.querySelector('#delete')?.showPopover()")
        for name in names:
            assert not takes_a_tap(still.button(name), after_ms=400), name
            assert takes_a_tap(still.button(name), after_ms=600), name

    client.follow_redirects = True
    new_code(start(client).client)
    check(client.get("/me"), "Delete for good")
    check(client.get("/me/sign-out"), "Sign out")
    check(client.get("/me/code/replace"), "Make a new code")
    other = new_code(named(site, "Bo"))
    check(
        client.post("/me/recover", data={"code": other}), "Switch player", "Bring these games along"
    )


def hold(table, key):
    for _ in range(2):
        table.page.keyboard.down(key)
    table.page.keyboard.up(key)


def test_a_held_key_does_not_confirm_the_base(table):
    table.open("/deal/glenwood/1")
    for key in "5", "Space", "Enter":
        table.page.keyboard.press("Escape")
        table.read("[data-card='6S']", "focus()")
        hold(table, key)
        assert (table.lit_piles(), table.shown_piles()["r1"][-1]) == (["fS"], "6S"), key
    table.page.keyboard.press("Enter")
    table.expect_step(1)


def test_a_held_key_deals_nothing_and_draws_once_but_undoes_on(table):
    table.open_layout(*danish()).button("New deal").focus()
    table.page.evaluate("addEventListener('submit', (e) => { window.sent = e.target.id })")
    hold(table, "Enter")
    assert (table.open_sheets(), table.page.evaluate("window.sent")) == (["new-deal"], None)
    table.page.keyboard.press("Escape")
    for _ in range(2):
        hold(table, "d")
    hold(table, "u")
    table.expect_step(4)
    assert table.shown_piles()["w"] == []


def strike(table, key, code, **modifiers):
    """Returns whether the key is left to the browser."""
    event = {"key": key, "code": code, "bubbles": True, "cancelable": True, **modifiers}
    return table.page.evaluate(
        "(event) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))",
        event,
    )


def test_shortcuts_work_on_other_layouts(table):
    table.open_layout(*danish(w="2H", t1="2C"))
    for step, (layout, key, code, modifiers, action) in enumerate(
        [
            ("Hebrew", "'", "KeyW", {}, "2♥"),
            ("French", "&", "Digit1", {}, "2♣"),
            ("Russian", "в", "KeyD", {}, "Draw"),
            ("Dvorak", "d", "KeyH", {}, "Draw"),
            ("Greek", "ζ", "KeyZ", {"ctrlKey": True}, "Undo"),
            ("Mac", "z", "KeyZ", {"metaKey": True, "shiftKey": True}, "Redo"),
            ("AltGr", "d", "KeyD", {"ctrlKey": True, "altKey": True}, "Draw"),
        ],
        start=1,
    ):
        assert not strike(table, key, code, **modifiers), layout
        table.expect_step(step)
        assert table.read("#announcement", "textContent").strip().startswith(action), layout
    strike(table, "؟", "Slash")
    assert table.open_sheets() == ["shortcuts"]


def test_the_browser_keeps_its_own_keys(table):
    table.open_layout(*danish())
    for key, code, modifiers in [
        ("d", "KeyD", {"ctrlKey": True}),
        ("r", "KeyR", {"metaKey": True}),
        ("ArrowLeft", "ArrowLeft", {"altKey": True}),
        ("Tab", "Tab", {"repeat": True}),
        ("z", "KeyZ", {}),
        ("'", "Quote", {}),
    ]:
        assert strike(table, key, code, **modifiers), key


def test_punctuation_and_accents_are_not_the_letters_whose_places_they_have(table):
    table.open_layout("danish-canfield", ending_with(w="KH", t1="KS"))
    # Dvorak's comma and full stop, a French comma, Bépo's é and its dead circumflex.
    for key, code in [(",", "KeyW"), (".", "KeyE"), (",", "KeyM"), ("é", "KeyW"), ("Dead", "KeyW")]:
        strike(table, key, code)
        assert (table.open_sheets(), table.log()) == ([], []), key
    strike(table, "w", "Comma")
    assert table.log() == ["w-f"]


def test_single_key_shortcuts_can_be_turned_off_and_the_keyboard_still_plays(table):
    page = table.open_layout(*danish(w="2H", t1="2C")).page
    page.keyboard.press("m")
    table.button("Preferences").click()
    page.get_by_label("No single-key shortcuts").check()
    for key in ["Escape", "Escape", *"w1dan?m"]:
        page.keyboard.press(key)
    strike(table, "в", "KeyD")
    assert (table.open_sheets(), table.log()) == ([], [])
    for key in ["ArrowRight", "ArrowRight", "Enter", "Control+z"]:
        page.keyboard.press(key)
    assert table.log() == ["w-f", "undo"]
    table.button("More").click()
    table.button("Keyboard shortcuts").click()
    expect(page.locator("#keys kbd:visible")).to_have_text([*"←→↑↓↵", "Esc"])


def test_a_russian_question_mark_is_not_also_a_seven_and_no_shortcut_works_behind_a_sheet(table):
    strike(table.open("/deal/glenwood/1"), "?", "Digit7", shiftKey=True)
    assert (table.open_sheets(), table.lit_piles()) == (["shortcuts"], [])
    expect(table.page.get_by_role("dialog", name="Keyboard shortcuts")).to_contain_text("Undo")
    for key in ["Escape", "5", "f"]:
        table.page.keyboard.press(key)
    table.expect_step(1)
    for key in ["m", "u", "Control+z", "n", "Escape", "d"]:
        table.page.keyboard.press(key)
    assert table.log() == ["r1-f", "draw"]
