"""How the table says no: the cards shake, and the words stand out."""

from tests.browser.positions import danish


def watch_shakes(table):
    """Returns how to ask which cards have shaken since it was last asked."""
    table.page.evaluate(
        """window.shaken = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, ...more) {
            if (frames.translate?.length > 2) shaken.push(this.dataset.card);
            return animate.call(this, frames, ...more);
        }; null"""
    )
    return lambda: table.page.evaluate("shaken.splice(0)")


def test_the_cards_that_cannot_move_shake_before_the_reason_comes(table):
    shaken = watch_shakes(table.open_layout(*danish(w="2H 7H", t1="KH QC JH")))
    for code, cards, pile in ("QC", ["QC", "JH"], "t1"), ("2H", ["2H"], "w"):
        question = table.network.catch("*/needs?*", method="GET")
        table.click(code)
        assert shaken() == cards
        table.expect_text("#notice.refusal", "That card cannot move.")
        assert f"pile={pile}&size=2" in question.take().url
    table.network.catch("*/hint")
    table.page.keyboard.press("h")
    table.expect_text("#notice:not(.refusal)", "Thinking…")


def test_any_foundation_says_why_it_does_not_take_a_card_and_is_silent_to_an_empty_hand(table):
    shaken = watch_shakes(table.open_layout(*danish(w="8H", r1="7D")))
    table.page.keyboard.press("f")
    table.click("fC")
    table.page.keyboard.press("f")
    assert (shaken(), table.count(".htmx-request, .refusal")) == ([], 0)
    table.click("8H")
    table.click("fC")
    table.expect_text("#notice.refusal", "2♥")
    table.drag("7D", "fC")
    table.expect_text("#notice.refusal", "2♦")
    assert shaken() == ["8H", "7D"]


def test_a_refusal_empties_the_queue_and_a_tap_on_a_card_since_covered_is_visibly_dropped(table):
    shaken = watch_shakes(table.open_layout(*danish(w="7H", r1="2D", s="QH JH 2H")))
    place = table.box("2D")
    with table.replies_held():
        table.drag("7H", "t1")
        table.drag("2D", "fD")
        table.click("s")
    table.expect_notice("needs a black 8")
    table.expect_none(".loose, .waiting")
    assert (table.log(), table.box("2D"), shaken()) == ([], place, ["7H", "2D"])

    with table.replies_held():
        table.click("s")
        table.click("7H")
    table.expect_notice("not played")
    assert (table.log(), shaken()) == (["draw"], ["7H"])
