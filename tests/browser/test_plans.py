"""A hint's plan on the table."""

import pytest
from playwright.sync_api import expect

from app.engine.actions import read_line
from app.help.verdicts import keep_proof
from tests.browser.test_accessibility import in_both_looks, with_axe
from tests.support.records import ending_with, position_of

FOUR_SPADES = {"game": "glenwood", "layout": ending_with(s="KS 10S QS JS")}


@pytest.fixture
def hinted(site, table):
    """Draw three times, and send 10♠ home."""
    with_axe(table).open_layout(**FOUR_SPADES).play_elsewhere("draw:4", "restart")
    with site.db.write() as tx:
        win = read_line("draw draw draw w-f w-t1 w-f t1-f draw w-f")
        keep_proof(tx, table.page.url.rpartition("/")[2], position_of(FOUR_SPADES), win)
    table.page.reload()
    table.button("Hint").click()
    expect(table.pile("s").locator(".plan-number")).to_have_text("1")
    return table


def test_a_plan_stays_while_it_is_followed_and_goes_when_it_is_left(hinted):
    done = hinted.notice.locator(".done")
    hinted.page.keyboard.press("d")
    hinted.expect_step(3)
    expect(done).to_have_count(0)
    with hinted.replies_held():
        hinted.button("Draw 2 times").dblclick()
    expect(done).to_have_count(1)
    expect(hinted.page.locator(".card.shown[data-card=TS] .plan-number")).to_have_text("2")
    assert in_both_looks(hinted, "#board") == []

    hinted.page.keyboard.press("u")
    hinted.expect_step(5)
    expect(hinted.page.locator(".plan, .plan-number, .shown")).to_have_count(0)
    assert hinted.log()[2:] == ["draw", "draw:2", "undo"]
