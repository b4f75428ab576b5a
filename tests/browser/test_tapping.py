import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.records import layout_with


def test_a_card_with_two_destinations_asks_which(table):
    table.open_layout(*danish(w="8H"))
    table.click(table.card("8H"))
    table.click(table.card("5C"))
    expect(table.notice).to_have_text("The 8♥ needs a black 9.")
    table.page.keyboard.press("Escape")
    table.click(table.card("8H"))
    assert table.lit_piles() == ["t1", "t2"]
    expect(table.page.locator("#announcement")).to_contain_text("tableau pile 1, tableau pile 2")
    table.click(table.card("9S"))
    table.expect_step(1)
    assert (table.shown_piles()["t2"], table.lit_piles()) == (["9S", "8H"], [])


def test_only_a_safe_card_goes_home_unasked_when_it_has_a_choice(table):
    table.open_layout(*danish(w="2D", r1="4H", fH="AH 2H 3H", t3="9H", t4=""))
    table.click(table.card("4H"))
    assert (table.lit_piles(), table.step) == (["t4", "fH"], 0)
    table.page.keyboard.press("Escape")
    table.click(table.card("2D"))
    table.expect_step(1)
    assert table.shown_piles()["fD"] == ["AD", "2D"]


def test_a_second_tap_sends_the_card_home_or_else_lets_go(table):
    table.open_layout(*danish(w="4H", fH="AH 2H 3H", r1="8H"))
    for _ in range(2):
        table.click(table.card("8H"))
    assert (table.lit_piles(), table.step) == ([], 0)
    for _ in range(2):
        table.click(table.card("4H"))
    table.expect_step(1)
    assert table.shown_piles()["fH"] == ["AH", "2H", "3H", "4H"]


def test_a_tap_on_a_covered_card_moves_its_run_but_one_on_the_exposed_card_asks(table):
    table.open_layout(*danish(t1="8H 7C 6H"))
    table.click(table.card("6H"))
    assert (table.lit_piles(), table.step) == (["t2"], 0)
    table.page.keyboard.press("Escape")
    table.click(table.card("7C"))
    table.expect_step(1)
    assert table.shown_piles()["t2"] == ["9S", "8H", "7C", "6H"]


def test_the_base_is_chosen_before_any_draw_and_always_by_two_taps(table):
    table.open("/deal/glenwood/patience")
    expect(table.notice).to_contain_text("First choose the base")
    table.click(table.pile("s"))
    expect(table.page.locator("#notice.refusal")).to_contain_text("First choose the base")
    table.click(table.card("JC"))
    assert (table.lit_piles(), table.step) == (["fC"], 0)
    table.click(table.pile("fC"))
    table.expect_step(1)
    expect(table.pile("fH")).to_have_text("J")
    assert "/game/" in table.page.url


@pytest.mark.parametrize(("pile", "gap"), [("w", 30), ("r1", 250)])
def test_a_double_click_moves_only_the_first_card(timed, pile, gap):
    page = timed.open_layout(*danish(**{pile: "KH QH 2D 2H"})).page
    x, y = timed.point_at(timed.card("2H"))
    # Far enough right to be on the card that slides into the first one's place.
    page.mouse.click(x + 40, y + 40)
    timed.expect_step(1)
    page.clock.run_for(gap)
    page.mouse.click(x + 40, y + 40)
    assert timed.shown_piles()["fD"] == ["AD"]
    page.clock.run_for(310 - gap)
    page.mouse.click(x + 40, y + 40)
    assert timed.shown_piles()["fD"] == ["AD", "2D"]


def test_the_keyboard_needs_no_pause_between_cards_of_one_pile(timed):
    timed.open_layout(*danish(w="2D 2H"))
    for step in (1, 2):
        timed.page.keyboard.press("w")
        timed.expect_step(step)
    assert timed.shown_piles()["w"] == []


def test_arrow_keys_reach_piles_and_covered_cards(table):
    table.open_layout(*danish(t1="8H 7C 6H"))
    for key in ["ArrowRight"] * 4 + ["ArrowUp"] * 2 + ["Enter"]:
        table.page.keyboard.press(key)
    table.expect_step(1)
    expect(table.pile("t2").get_by_role("button", name="8 of hearts")).to_be_focused()


def test_a_refilled_space_gets_its_card_from_the_reserve(table):
    piles = {"fC": "AC", "r1": "KH QH", "t1": "2C", "t2": "9S", "t3": "5C", "t4": "5S"}
    table.open_layout("canfield", layout_with(**piles))
    table.click(table.card("2C"))
    table.expect_step(1)
    assert table.shown_piles()["t1"] == ["QH"]
    table.assert_equals_server()


def test_a_card_that_cannot_move_says_so_at_once_and_holds_up_no_move(table):
    table.open_layout(*danish(w="7H", t1="2C")).click(table.card("7H"))
    expect(table.notice).to_have_text("The 7♥ needs a black 8, a space, or the 6♥ at home.")
    table.page.route("**/needs?*", lambda _route: None)
    table.click(table.card("5S"))
    expect(table.notice).to_have_text("That card cannot move.")
    table.click(table.card("2C"))
    table.expect_step(1)
