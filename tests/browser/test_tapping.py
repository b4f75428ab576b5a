from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.records import layout_with


def test_a_card_with_two_destinations_asks_which(table):
    table.open_layout(*danish(w="8H"))
    table.click("8H")
    table.click("5C")
    expect(table.notice).to_have_text("The 8♥ needs a black 9.")
    table.page.keyboard.press("Escape")
    table.click("8H")
    assert table.lit_piles() == ["t1", "t2"]
    table.expect_text("#announcement", "It can go to: tableau pile 1, tableau pile 2")
    table.click("9S")
    table.expect_step(1)
    assert (table.shown_piles()["t2"], table.lit_piles()) == (["9S", "8H"], [])


def test_a_held_card_is_changed_for_another_or_put_back(table):
    def held():
        codes = "[...document.querySelectorAll('.held')].map((card) => card.dataset.card)"
        return table.page.evaluate(codes), table.lit_piles()

    page = table.open_layout(*danish(w="8H", r1="KD", t3="JH TS", t4="QS")).page
    page.keyboard.press("h")
    table.expect_notice("Hint:")
    table.click("8H")
    assert (held(), table.count(".shown, #notice:not(:empty)")) == ((["8H"], ["t1", "t2"]), 0)
    table.click("JH")
    assert held() == (["JH", "TS"], ["t4"])

    # A card that cannot move, and the felt.
    for x, y in table.point_at("KD"), (table.box("t4")["right"] + 5, table.box("t4")["y"]):
        page.keyboard.press("w")
        page.mouse.click(x, y)
        assert (held(), table.notice.text_content()) == (([], []), "")
        assert table.read("#announcement", "textContent").strip() == "Put back."

    page.keyboard.press("w")
    table.play_elsewhere("draw")
    page.evaluate("dispatchEvent(new Event('focus'))")
    table.expect_step(1)
    # Nothing is left to put back.
    page.keyboard.press("Escape")
    assert "Put back" not in table.read("#announcement", "textContent")
    with table.replies_held():
        page.keyboard.type("3d")
        assert held() == ([], [])


def test_only_a_safe_card_goes_home_unasked_and_a_second_tap_sends_home_or_lets_go(table):
    table.open_layout(*danish(w="8H 2D", r1="4H", fH="AH 2H 3H", t3="3C"))
    table.click("2D")
    table.expect_step(1)
    table.click("4H")
    assert (table.lit_piles(), table.step) == (["t4", "fH"], 1)
    table.click("4H")
    table.expect_step(2)
    for lit in ["t1", "t2"], []:
        table.page.keyboard.press("w")
        assert table.lit_piles() == lit
    assert table.log() == ["w-f", "r1-f"]


def test_a_tap_on_a_covered_card_moves_its_run_but_one_on_the_exposed_card_asks(table):
    table.open_layout(*danish(t1="8H 7C 6H"))
    table.click("6H")
    assert (table.lit_piles(), table.step) == (["t2"], 0)
    table.page.keyboard.press("Escape")
    table.click("7C")
    table.expect_step(1)
    assert table.shown_piles()["t2"] == ["9S", "8H", "7C", "6H"]


def test_the_base_is_chosen_before_any_draw_and_always_by_two_taps(table):
    table.open("/deal/glenwood/patience")
    table.expect_notice("First choose the base")
    table.click("s")
    table.expect_text("#notice.refusal", "First choose the base")
    table.click("JC")
    table.page.keyboard.press("Escape")
    table.expect_notice("move the top card of a reserve")
    table.click("JC")
    table.expect_notice("to make its rank the base")
    assert (table.lit_piles(), table.step) == (["fC"], 0)
    table.click("fC")
    table.expect_step(1)
    expect(table.pile("fH")).to_have_text("J")
    assert "/game/" in table.page.url


def test_a_double_click_moves_only_the_first_card_but_keys_need_no_pause(timed):
    page = timed.open_layout(*danish(w="KH 2S 2C 2D 2H")).page
    x, y = timed.point_at("2H")
    # Far enough right to be on the card that slides into the first one's place.
    page.mouse.click(x + 40, y + 40)
    timed.expect_step(1)
    # That is 30, 100 and 250 ms after the first click.
    for pause in 30, 70, 150:
        timed.run_for(pause)
        page.mouse.click(x + 40, y + 40)
        assert timed.shown_piles()["fD"] == ["AD"]
    timed.run_for(60)
    page.mouse.click(x + 40, y + 40)
    assert timed.shown_piles()["fD"] == ["AD", "2D"]

    for step in 2, 3:
        timed.expect_step(step)
        page.keyboard.press("w")
    assert timed.log() == ["w-f"] * 4


def test_quick_taps_on_neighbouring_piles_are_no_double_click(timed):
    timed.open_layout(*danish(t1="2C", t2="2D", t3="2H"))
    for step, code in enumerate(["2D", "2C", "2H"], start=1):
        timed.click(code)
        timed.expect_step(step)


def test_arrow_keys_reach_piles_and_covered_cards(table):
    def focus_after(*arrows):
        for arrow in arrows:
            table.page.keyboard.press(f"Arrow{arrow}")
        return table.page.evaluate("document.activeElement.dataset.card")

    table.open_layout(*danish(t1="8H 7C 6H"))
    # From nowhere to the stock, and round to the last foundation.
    assert focus_after("Left", "Left") == "AS"
    assert focus_after(*["Right"] * 4) == "6H"
    assert focus_after("Up", "Up", "Down") == "7C"
    table.page.keyboard.press("Enter")
    table.expect_step(1)
    expect(table.pile("t2").get_by_role("button", name="7 of clubs")).to_be_focused()


def test_a_refilled_space_gets_its_card_from_the_reserve_and_with_reduced_motion_nothing_glides(
    table,
):
    piles = {"fC": "AC", "r1": "KH QH", "t1": "2C", "t2": "9S", "t3": "5C", "t4": "5S"}
    table.open_layout("canfield", layout_with(**piles))
    count = "addEventListener('click', () => { window.moving = document.getAnimations().length })"
    table.page.evaluate(count)
    table.click("2C")
    assert table.page.evaluate("moving") == 0
    table.expect_step(1)
    assert table.shown_piles()["t1"] == ["QH"]
    table.assert_equals_server()


def test_a_card_that_cannot_move_says_so_at_once_and_holds_up_no_move(table):
    table.open_layout(*danish(w="7H", t1="2C")).click("7H")
    expect(table.notice).to_have_text("The 7♥ needs a black 8, a space, or the 6♥ at home.")
    table.network.catch("*/needs?*", method="GET")
    table.click("5S")
    expect(table.notice).to_have_text("That card cannot move.")
    with table.replies_held():
        table.click("2C")
        expect(table.notice).to_be_empty()
    table.expect_step(1)
