"""A hint's plan on the table."""

import pytest
from playwright.sync_api import expect

from app.engine.actions import read_line
from app.help.verdicts import keep_proof
from tests.support.records import ending_with, position_of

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


def test_a_plan_stays_while_it_is_followed_and_goes_when_it_is_left(hinted, still):
    done = hinted.notice.locator(".done")
    hinted.page.keyboard.press("d")
    hinted.expect_step(3)
    expect(done).to_have_count(0)
    with hinted.replies_held():
        hinted.button("Draw 2 times").dblclick()
    expect(done).to_have_count(1)
    expect(hinted.page.locator(".card.shown[data-card=TS] .plan-number")).to_have_text("2")
    assert still.copy(hinted).violations_in_both_looks("#board") == []

    hinted.page.keyboard.press("u")
    hinted.expect_step(5)
    hinted.expect_none(".plan, .plan-number, .shown")
    assert hinted.log()[2:] == ["draw", "draw:2", "undo"]
