"""What the relatives bring to the table: twins, refills, full piles, a closed reserve and money."""

from playwright.sync_api import expect

from app.engine.catalogue import GAMES
from tests.browser.positions import danish
from tests.engine.shapes import ending_of
from tests.support.records import layout_with

IDLE_PILES = {"t3": "9C", "t4": "9D", "t5": "9H", "t6": "9S", "t7": "JC", "t8": "JD"}


def eagle_wing(**piles):
    return "eagle-wing", layout_with(fC="AC", **IDLE_PILES | piles)


def watch_glides(table):
    """Returns how to ask which cards have been given an animation that moves them."""
    table.page.evaluate(
        """window.glided = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, ...more) {
            if (frames.translate && this.dataset.card) glided.push(this.id);
            return animate.call(this, frames, ...more);
        }; null"""
    )
    return lambda: set(table.page.evaluate("glided"))


def test_twins_glide_and_keep_the_focus_as_themselves(animated):
    animated.open_layout(
        "demon", ending_of(GAMES["demon"], t1="KS", t2="KH", t3="KH", t7="QH", t8="QH")
    )
    stays, moves = (
        animated.pile(pile).locator(".card").get_attribute("id") for pile in ("t7", "t8")
    )
    glided = watch_glides(animated)
    animated.page.keyboard.press("8")
    animated.expect_step(1)
    expect(animated.pile("fH").locator(".card").last).to_have_id(moves)
    expect(animated.pile("t7").locator(".card")).to_have_id(stays)
    expect(animated.page.locator(f"#{moves}")).to_be_focused()
    assert glided() == {moves}
    animated.assert_equals_server()
    animated.page.emulate_media(reduced_motion="reduce")
    animated.button("Finish").click()
    animated.expect_win()
    expect(animated.page.locator("#score")).to_have_text("104")


def test_a_refill_from_the_waste_glides_before_the_reply(table):
    table.open_layout("gate", layout_with(t1="5C", t2="4H", w="QS KD", **IDLE_PILES))
    glided = watch_glides(table)
    with table.replies_held():
        table.drag("4H", "t1")
        ahead = table.shown_piles()
        assert (ahead["t2"], ahead["w"]) == (["KD"], ["QS"])
        assert table.read("[data-card=KD]", "id") in glided()
    table.expect_step(1)
    assert table.shown_piles() == ahead
    table.assert_equals_server()
    table.expect_text("#announcement", "waste: queen of spades.")


def test_no_refill_is_shown_for_the_waste_or_for_a_pile_that_keeps_a_card(table):
    _, layout = danish(r1="KH QH", w="2C", t1="3S 2H")
    table.open_layout("canfield", layout)
    for step, key in enumerate("w1", start=1):
        with table.replies_held():
            table.page.keyboard.press(key)
            ahead = table.shown_piles()
        table.expect_step(step)
        assert table.shown_piles() == ahead


def test_a_move_that_fails_takes_its_refill_back_and_the_last_digits_play_two_reserves(
    table, console_errors
):
    table.open_layout("gate", layout_with(t1="5C", t2="4H", r1="3C AH", r2="QS AS", **IDLE_PILES))
    before = table.shown_piles()
    move = table.network.catch("*/actions")
    table.drag("4H", "t1")
    move.take().answer(500)
    table.expect_notice("did not go through")
    assert table.shown_piles() == before
    console_errors.clear()

    table.page.keyboard.type("90")
    table.expect_step(2)
    assert [table.shown_piles()[pile] for pile in ("fH", "fS")] == [["AH"], ["AS"]]


def test_a_closed_reserve_explains_itself_and_deals_into_a_space(table):
    table.open_layout(*eagle_wing(t1="5C", t2="4C", r1="QS KD"))
    table.page.keyboard.press("r")
    table.expect_notice("only fills spaces")
    table.page.keyboard.press("ArrowRight")
    expect(table.card("5C")).to_be_focused()
    glided = watch_glides(table)
    table.drag("4C", "t1")
    table.expect_step(1)
    assert table.read("[data-card=KD]", "id") in glided()
    table.expect_text("#announcement", "reserve: queen of spades.")
