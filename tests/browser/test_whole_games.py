"""A game can be won in every way that people play.

The browser makes the first move, the last, and one of each kind that its way treats differently.
The others are made behind its back.
"""

from itertools import chain, groupby

from playwright.sync_api import expect

from app.engine.actions import DRAW
from tests.browser.table import in_notation, winning_placements
from tests.support.playing import append_to

SEEDS = {"danish-canfield": "1", "glenwood": "3"}
RUN, FROM_THE_WASTE = ("t", "t", True, False), ("w", "t", False, False)
PILE_KEYS = {"w": "w", **{f"t{n}": str(n) for n in range(1, 5)}}
PILE_KEYS |= {f"r{n}": str(n + 4) for n in range(1, 5)}


def begin(table, game="glenwood"):
    table.stop_the_clock().open(f"/deal/{game}/{SEEDS[game]}")
    return winning_placements(game, SEEDS[game])


def kind_of(placement):
    """From what sort of pile to what sort, whether it is a run, and whether the pile is empty."""
    if placement == DRAW:
        return DRAW
    move, _, pile, onto = placement
    return str(move.source)[0], str(pile)[0], move.size > 1, onto is None


def one_of_each_kind(site, table, moves, wanted, reloading=False):
    """Yields stretches of the game for the browser to play, and skips those between."""
    kinds = list(map(kind_of, moves))
    chosen = {0, *map(kinds.index, wanted), len(moves) - 1}
    for is_chosen, steps in groupby(range(len(moves)), chosen.__contains__):
        stretch = [moves[step] for step in steps]
        if is_chosen:
            yield stretch
        else:
            step = append_to(site, table.page.url.rpartition("/")[2], map(in_notation, stretch))
            if reloading:
                table.page.reload()
            else:
                table.page.evaluate("dispatchEvent(new Event('focus'))")
                table.expect_step(step)


def test_by_clicks(site, table):
    moves = begin(table, "danish-canfield")
    for stretch in one_of_each_kind(site, table, moves, [DRAW, RUN, FROM_THE_WASTE]):
        table.play_by_tapping(stretch, table.click)
        table.assert_equals_server()
    table.expect_win()


def test_by_touch(site, phone):
    for stretch in one_of_each_kind(site, phone, begin(phone), [DRAW]):
        phone.play_by_tapping(stretch, phone.touch)
        phone.assert_equals_server()
    phone.expect_win()


def test_by_dragging(site, table):
    moves = begin(table)
    for stretch in one_of_each_kind(site, table, moves, [RUN]):
        table.play(
            stretch,
            place=table.drag,
            draw=lambda: table.click("s"),
        )
    table.expect_win()


def test_by_keyboard_with_the_focus_kept_and_each_move_announced(site, table):
    moves = begin(table)
    keyboard = table.page.keyboard

    def place(code, pile):
        source, cards = next(item for item in table.shown_piles().items() if code in item[1])
        keyboard.press(("" if cards[-1] == code else "Shift+") + key_for(source))
        if table.lit_piles():
            keyboard.press("f" if pile[0] == "f" else key_for(pile))

    def draw():
        # On a page that has just been loaded, the focus is on no pile.
        keyboard.press("ArrowRight")
        keyboard.press("d")

    def key_for(pile):
        return "w" if pile == "w" else f"Digit{PILE_KEYS[pile]}"

    for move in chain.from_iterable(
        one_of_each_kind(site, table, moves[:-1], [DRAW, RUN, FROM_THE_WASTE])
    ):
        table.play([move], place, draw)
        assert table.page.evaluate("document.activeElement.closest('[data-pile]') !== null")
        announced = table.read("#announcement", "textContent")
        assert (str(move.card.face) if hasattr(move, "card") else "Draw") in announced
    keyboard.press("e")
    expect(table.page.get_by_role("heading", name="You won!")).to_be_focused()


def test_with_javascript_off(site, plain):
    for move in chain.from_iterable(
        one_of_each_kind(site, plain, begin(plain), [], reloading=True)
    ):
        with plain.page.expect_navigation():
            plain.page.locator(f'button[value="{in_notation(move)}"]').click()
    plain.expect_win()


def test_hints_can_be_followed_from_the_home_page(table):
    """tests/play follows them to the end of a game."""
    table.open("/")
    table.page.locator('.game button[value="glenwood"]').click()
    table.page.wait_for_url("**/deal/**")
    expect(table.page.locator("#level")).to_have_text("Easy")
    followed = set()
    while followed != {"draw", "place"}:
        step = table.step
        table.page.keyboard.press("h")
        pile = table.page.locator(".pile.shown").get_attribute("data-pile")
        if pile == "s":
            table.click("s")
        else:
            table.drag(table.read(".card.shown", "dataset.card"), pile)
        followed.add("draw" if pile == "s" else "place")
        table.expect_step(step + 1)
