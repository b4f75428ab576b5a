"""A game can be won in every way that people play."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.table import winning_placements

SEEDS = {"danish-canfield": "1", "glenwood": "3"}
PILE_KEYS = {"w": "w", **{f"t{n}": str(n) for n in range(1, 5)}}
PILE_KEYS |= {f"r{n}": str(n + 4) for n in range(1, 5)}


def begin(new_table, game="glenwood", **options):
    table = new_table(reduced_motion="reduce", **options).open(f"/deal/{game}/{SEEDS[game]}")
    return table, winning_placements(game, SEEDS[game])


@pytest.mark.parametrize("game", SEEDS)
def test_by_clicks_alone_with_a_reload_halfway(new_table, game):
    table, moves = begin(new_table, game)
    half = len(moves) // 2
    table.play_by_tapping(moves[:half], table.click)
    before = table.shown_piles()
    table.page.reload()
    assert table.shown_piles() == before
    table.play_by_tapping(moves[half:], table.click)
    table.expect_win()
    table.assert_equals_server()


def test_by_touch(new_table):
    table, moves = begin(new_table, viewport=PHONE, has_touch=True, is_mobile=True)
    table.play_by_tapping(moves, table.touch)
    table.expect_win()


def test_by_dragging(new_table):
    table, moves = begin(new_table)
    assert any(move.move.size > 1 for move in moves if hasattr(move, "card"))
    table.play(
        moves,
        place=lambda code, pile: table.drag(table.card(code), table.pile(pile)),
        draw=lambda: table.click(table.pile("s")),
    )
    table.expect_win()


def test_by_keyboard_with_the_focus_kept_and_each_move_announced(new_table):
    table, moves = begin(new_table)
    keyboard = table.page.keyboard

    def place(code, pile):
        source, cards = next(item for item in table.shown_piles().items() if code in item[1])
        keyboard.press(("" if cards[-1] == code else "Shift+") + key_for(source))
        if table.lit_piles():
            keyboard.press("f" if pile[0] == "f" else key_for(pile))

    def key_for(pile):
        return "w" if pile == "w" else f"Digit{PILE_KEYS[pile]}"

    for move in moves[:-1]:
        table.play([move], place, draw=lambda: keyboard.press("d"))
        assert table.page.evaluate("document.activeElement.closest('[data-pile]') !== null")
        announced = table.page.locator("#announcement").text_content()
        assert (str(move.card) if hasattr(move, "card") else "Draw") in announced
    keyboard.press("e")
    expect(table.page.get_by_role("heading", name="You won!")).to_be_focused()


def test_with_javascript_off(new_table):
    table, moves = begin(new_table, java_script_enabled=False)
    for move in moves:
        with table.page.expect_navigation():
            table.click(table.page.locator(f'button[value="{getattr(move, "move", move)}"]'))
    table.expect_win()


@pytest.mark.parametrize("game", SEEDS)
def test_by_following_hints_from_the_home_page(new_table, game):
    table = new_table(reduced_motion="reduce").open("/")
    table.page.locator(f'.main-games button[value="{game}"]').click()
    table.page.wait_for_url("**/deal/**")
    expect(table.page.locator(".proven")).to_have_text("Winnable")
    while not table.button("Finish").count():
        step = table.step
        table.page.keyboard.press("h")
        pile = table.page.locator(".pile.shown").get_attribute("data-pile")
        if pile == "s":
            table.click(table.pile("s"))
        else:
            table.drag(table.page.locator(".card.shown"), table.pile(pile))
        table.expect_step(step + 1)
    table.button("Finish").click()
    table.expect_win()
