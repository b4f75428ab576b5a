"""Where cards are seen on their way, on a table whose animations stand still until moved on."""

import pytest

from tests.browser.positions import danish
from tests.support.records import ending_with, layout_with

_MOVING_AT = """(ms) => {
    const animations = document.getAnimations().filter((it) => it.constructor === Animation);
    for (const animation of animations) animation.currentTime = ms;
    return animations.flatMap(({ effect: { target }, playState }) => {
        const { x, y } = target.getBoundingClientRect();
        const isSeen = target.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        const name = target.dataset.card ?? (target.querySelector("b")?.textContent || "back");
        return isSeen && playState === "running" ? [[name, [x, y]]] : [];
    });
}"""
LATER = 60_000


@pytest.fixture
def table(animated):
    animated.page.context.new_cdp_session(animated.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    return animated


def moving_at(table, milliseconds):
    """Each card in motion that can be seen so long after the start, and where."""
    return sorted((name, tuple(at)) for name, at in table.page.evaluate(_MOVING_AT, milliseconds))


def place(table, name):
    box = table.box(name)
    return pytest.approx((box["x"], box["y"]), abs=2)


def press(table, key):
    step = table.step
    table.page.keyboard.press(key)
    table.expect_step(step + 1)


def land(table):
    moving_at(table, LATER)
    table.expect_none(".loose")


def rates(table):
    own = "document.getAnimations().filter((it) => it.constructor === Animation)"
    return set(table.page.evaluate(f"{own}.map((it) => it.playbackRate)"))


def layer(table, code):
    return table.card(code).evaluate("(card) => Number(getComputedStyle(card).zIndex) || 0")


def test_a_run_glides_from_where_it_lay_over_the_other_cards_and_slower_in_large_print(table):
    table.open_layout(*danish(t1="8H 7C", t3="5C 4D"))
    start = [(code, place(table, code)) for code in ("7C", "8H")]
    press(table, "Shift+Digit1")
    assert moving_at(table, 0) == start
    assert layer(table, "7C") > layer(table, "8H") > layer(table, "4D")
    assert rates(table) == {1}
    almost_there = moving_at(table, 215)
    land(table)
    assert almost_there == [(code, place(table, code)) for code in ("7C", "8H")]

    table.read("html", "classList.add('large-print')")
    press(table, "u")
    assert rates(table) == {0.55}


@pytest.mark.parametrize(("stock_is_open", "scroller"), [("false", "html"), ("true", "#board")])
def test_a_scrolled_table_moves_its_cards_from_where_they_are_seen(table, stock_is_open, scroller):
    table.page.request.post("/seen-stock", form={"is_open": stock_is_open})
    table.page.set_viewport_size({"width": 320, "height": 400})
    table.open_layout(*danish(w="2H", t1="QC JH TC 9H 8C 7H 6C 5H 4C 3H")).card("2H").focus()
    table.read(scroller, "scrollTo(0, 30)")
    assert table.read(scroller, "scrollTop") == 30
    start = place(table, "2H")
    press(table, "w")
    assert moving_at(table, 0) == [("2H", start)]
    land(table)
    with table.replies_held():
        table.page.keyboard.press("d")
        assert moving_at(table, 0) == [("back", place(table, "s"))] * 3


def test_drawn_cards_slide_face_down_to_their_places_and_an_undo_slides_them_back(table):
    table.open_layout(*danish(s="KH QH JH"))
    with table.replies_held():
        table.page.keyboard.press("d")
        assert moving_at(table, 0) == [("back", place(table, "s"))] * 3
        moving_at(table, LATER)
        landed = table.page.locator(".loose").evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect()).map(({ x, y }) => [x, y])"
        )
    table.expect_step(1)
    drawn = table.shown_piles()["w"]
    # Their faces have yet to turn up.
    assert [table.box(code)["width"] < 20 for code in drawn] == [True] * 3
    land(table)
    places = [place(table, code) for code in drawn]
    assert list(map(tuple, landed)) == places

    press(table, "u")
    assert moving_at(table, 0) == [("back", it) for it in places]
    assert moving_at(table, 149) == [("back", place(table, "s"))] * 3
    land(table)


def test_a_face_down_reserve_deals_into_a_space_and_takes_the_card_back(table):
    piles = {"fC": "AC", "r1": "JH KH QH", "t1": "2C", **{f"t{n}": f"{n}S" for n in range(2, 9)}}
    table.open_layout("eagle-wing", layout_with(**piles))
    space, reserve = place(table, "2C"), place(table, "r1")
    press(table, "1")
    assert moving_at(table, 0) == [("2C", space), ("QH", reserve)]
    land(table)
    home = place(table, "2C")
    press(table, "u")
    assert moving_at(table, 0) == [("2C", home), ("back", space)]
    assert moving_at(table, 149)[1] == ("back", reserve)


def test_a_card_that_is_let_go_glides_back_and_one_that_cannot_move_shakes(table):
    home = table.open_layout(*danish(w="7H")).box("7H")
    table.carry("7H", "s")
    in_hand = place(table, "7H")
    assert layer(table, "7H") > 50
    table.page.mouse.up()
    assert moving_at(table, 0) == [("7H", in_hand)]
    land(table)
    assert table.box("7H") == home
    table.page.keyboard.press("w")
    ((_, (x, y)),) = moving_at(table, 20)
    assert (0 < abs(x - home["x"]) <= 5, y) == (True, home["y"])


def test_a_finish_flies_card_by_card_until_a_key_skips_to_the_celebration(table):
    table.prefer("large-print")
    table.open_layout("glenwood", ending_with(t1="KS QH", t2="KH", s="KC"), after=["draw", "undo"])
    starts = {code: place(table, code) for code in ("QH", "KS", "KH")}
    stock, waste = place(table, "s"), place(table, "w")
    press(table, "e")
    table.until("document.querySelector('.running')")
    table.page.dispatch_event("body", "keydown", {"key": "x", "repeat": True})
    # The K♣ is not seen until it has been drawn.
    waiting = moving_at(table, 0)
    assert waiting == [*sorted(starts.items()), ("back", stock), ("back", stock)]
    assert (layer(table, "QH") > layer(table, "KS"), rates(table)) == (True, {0.55})
    assert [name for name, at in moving_at(table, 80) if at != starts.get(name, stock)] == ["QH"]
    assert dict(moving_at(table, 362))["KC"] == waste

    table.page.keyboard.press("x")
    table.until("document.querySelectorAll('.loose[aria-hidden=true]').length === 52")
    table.expect_none(".running, .back.loose")
    assert moving_at(table, 0) == []
    assert [rank for rank, _ in moving_at(table, 770)] == ["K"] * 4
    land(table)


def test_the_cards_of_a_seek_lie_on_the_waste_in_turn_until_the_next_reply(table):
    table.prefer("large-print").open_layout(*danish(s="2H KD KS QH QS KH JD JS TD"))
    press(table, "s")
    table.until("document.querySelector('.loose[aria-hidden=true]')")
    table.page.evaluate("document.querySelectorAll('.back.loose').forEach((it) => it.remove())")
    assert moving_at(table, 0) == [("J", place(table, "s"))]
    assert rates(table) == {0.55}
    passed = moving_at(table, 460)
    # Any key or tap would end it too.
    table.play_elsewhere("draw", "undo")
    table.page.evaluate("dispatchEvent(new Event('focus'))")
    table.expect_none(".loose")
    land(table)
    assert passed == [(rank, place(table, "2H")) for rank in "JQ"]
