"""The coach and par ask for themselves, and never get in the table's way."""

import pytest
from playwright.sync_api import expect

from app.store import tables
from tests.browser.network import lose_the_reply
from tests.support.playing import Game, win
from tests.support.records import POSITIONS

ERROR = '<div id="notice" hx-swap-oob="outerMorph">Broken</div>'
HOTEL = "<html><head><title>Hotel</title></head><body><p>Welcome</p></body></html>"


@pytest.fixture
def coached(timed):
    """The Q♥ can go home, but that loses."""
    return timed.prefer("coach").open_layout(**POSITIONS["trap"])


def lose(table):
    """Returns the coach's request, which has not reached the server."""
    question, step = table.network.catch("*/coach"), table.step
    table.drag("QH", "fH")
    table.expect_step(step + 1)
    table.run_for(250)
    return question.take()


def test_it_asks_again_after_a_lost_reply_and_takes_the_move_back(coached, console_errors):
    lose_the_reply(lose(coached))
    coached.expect_none("#coach .htmx-request")
    coached.run_for(2000)
    coached.expect_text("#coach", "that move lost the game")
    coached.button("Take it back").click()
    coached.expect_step(2)
    expect(coached.page.locator("#coach")).to_be_empty()
    expect(coached.page.locator(".blamed")).to_have_attribute("data-card", "QH")
    console_errors.clear()


def test_a_move_neither_waits_for_it_nor_hears_of_the_position_before(coached):
    question = lose(coached)
    with coached.page.expect_event("requestfailed") as dropped:
        coached.button("Undo").click()
    coached.expect_step(2)
    assert dropped.value.url == question.url
    expect(coached.page.locator("#coach")).to_be_empty()


def test_a_failure_changes_nothing_on_the_table(coached, console_errors):
    for status, body in (409, ERROR), (503, ERROR), (200, HOTEL):
        question, title = lose(coached), coached.page.title()
        before = coached.notice.text_content()
        question.answer(status, body)
        coached.expect_none("#coach *")
        assert coached.notice.text_content() == before
        assert (coached.page.title(), "Welcome" in coached.page.content()) == (title, False)
        step = coached.step
        coached.page.keyboard.press("u")
        coached.expect_step(step + 1)
        # Or its question about this position would be the next one to be held.
        coached.run_for(250)
        coached.expect_none("#coach *")
    console_errors.clear()


def test_a_missing_par_arrives_and_leaves_the_focus_alone(site, client, table):
    game = Game(client, client.post("/api/v1/games", json={"game": "glenwood"}))
    win(site, game)
    with site.db.write() as tx:
        tx.execute(tables.games.update().values(par=None))
    question = table.network.catch("*/par")
    table.as_player(client).open(game.page).button("Review").focus()
    expect(table.page.locator("#par")).to_have_text("Looking for par…")
    question.take().go_on()
    table.expect_text("#par", "You matched the par")
    expect(table.button("Review")).to_be_focused()
