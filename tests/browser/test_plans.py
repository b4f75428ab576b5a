"""A hint's plan on the table."""

import pytest
from playwright.sync_api import expect

from app.engine.actions import read_line
from app.help.verdicts import keep_proof
from tests.support.records import POSITIONS, ending_with, position_of

FOUR_SPADES = {"game": "glenwood", "layout": ending_with(s="KS 10S QS JS")}


@pytest.fixture
def hinted(site, table):
    """Draw three times, and send 10♠ home."""
    address = table.lay_out(**FOUR_SPADES, after=["draw:4", "restart"])
    with site.db.write() as tx:
        win = read_line("draw draw draw w-f w-t1 w-f t1-f draw w-f")
        keep_proof(tx, address.rpartition("/")[2], position_of(FOUR_SPADES), win)
    table.open(address).button("Hint").click()
    expect(table.pile("s").locator(".plan-number")).to_have_text("1")
    return table


def numbers(table):
    return table.page.evaluate(
        """[...document.querySelectorAll(".plan-number")]
            .map((it) => `${it.textContent} ${it.parentElement.dataset.card ?? "stock"}`).sort()"""
    )


def test_a_plan_stays_while_it_is_followed_and_goes_when_it_is_left(hinted, still):
    done = hinted.notice.locator(".done")
    hinted.page.keyboard.press("d")
    hinted.expect_step(3)
    expect(done).to_have_count(0)
    with hinted.replies_held():
        hinted.button("Draw 2 times").dblclick()
    expect(done).to_have_attribute("aria-hidden", "true")
    expect(done.locator("button")).to_be_disabled()
    expect(hinted.page.locator(".card.shown[data-card=TS] .plan-number")).to_have_text("2")
    assert still.copy(hinted).violations_in_both_looks("#board") == []

    hinted.page.keyboard.press("u")
    hinted.expect_step(5)
    hinted.expect_none(".plan, .plan-number, .shown")
    assert hinted.log()[2:] == ["draw", "draw:2", "undo"]


def test_the_numbers_follow_the_cards_until_one_is_played_elsewhere(hinted):
    for step in 3, 4:
        hinted.page.keyboard.press("d")
        hinted.expect_step(step)
    expect(hinted.button("Draw once")).to_be_enabled()
    hinted.button("Draw once").press("Enter")
    hinted.expect_step(5)
    assert numbers(hinted) == ["2 TS", "3 QS", "4 JS"]
    with hinted.replies_held():
        hinted.page.keyboard.type("wf")
        # The notice is empty meanwhile, and so has no stylesheet.
        expect(hinted.card("QS").locator(".plan-number")).to_have_css("position", "absolute")
    hinted.expect_step(6)
    assert numbers(hinted) == ["3 QS", "4 JS"]
    assert (hinted.count(".done"), hinted.read(".pile.shown", "dataset.pile")) == (2, "t1")
    hinted.drag("QS", "t2")
    hinted.expect_step(7)
    hinted.expect_none(".plan, .plan-number, .shown")


def test_a_plan_of_one_move_has_no_number_and_ends_with_it(table):
    table.open_layout(**POSITIONS["trap"]).page.keyboard.press("h")
    table.until("document.querySelector('head [href$=\"plan.css\"]')")
    assert (table.read(".card.shown", "dataset.card"), numbers(table)) == ("TD", [])
    table.drag("TD", "fD")
    table.expect_step(1)
    table.expect_none(".plan, .shown")
