"""A hint's plan on the table."""

import pytest
from playwright.sync_api import expect

from app.engine.actions import read_line
from app.help.verdicts import keep_proof
from tests.support.records import POSITIONS, ending_with, position_of

FOUR_SPADES = {"game": "glenwood", "layout": ending_with(s="KS 10S QS JS")}


def ask_for_a_hint(site, table, opening, win):
    """Every card of the stock has been seen."""
    draws = len(opening["layout"]["s"].split())
    address = table.lay_out(**opening, after=[f"draw:{draws}", "restart"])
    with site.db.write() as tx:
        keep_proof(tx, address.rpartition("/")[2], position_of(opening), read_line(win))
    table.open(address).button("Hint").click()
    table.until("document.querySelector('.plan-number')")


@pytest.fixture
def hinted(site, table):
    """Draw three times, and send 10♠ home."""
    ask_for_a_hint(site, table, FOUR_SPADES, "draw draw draw w-f w-t1 w-f t1-f draw w-f")
    assert numbers(table) == ["1 stock"]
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


def test_a_plan_outlasts_a_refusal_offers_draws_in_their_turn_and_leaves_no_number(site, table):
    opening = {"game": "glenwood", "layout": ending_with(t1="KS", t2="QH", s="QS KH")}
    ask_for_a_hint(site, table, opening, "t2-t1 draw draw w-f t1-f w-f t1-f")
    table.drag("KS", "t2")
    table.expect_text("#notice.refusal", "K♠")
    assert numbers(table)[:2] == ["1 QH", "2 stock"]
    table.drag("QH", "t1")
    expect(table.button("Draw 2 times")).to_be_enabled()
    assert numbers(table)[0] == "2 stock"
    table.drag("QH", "fH")
    table.expect_step(4)
    table.expect_none(".plan, .plan-number, .shown")


def test_a_plan_of_one_move_has_no_number_and_ends_with_it(table):
    table.open_layout(**POSITIONS["trap"]).page.keyboard.press("h")
    table.until("document.querySelector('head [href$=\"plan.css\"]')")
    assert (table.read(".card.shown", "dataset.card"), numbers(table)) == ("TD", [])
    table.drag("TD", "fD")
    table.expect_step(1)
    table.expect_none(".plan, .shown")
