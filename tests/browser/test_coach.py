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
def coached(table):
    """The Q♥ can go home, but that loses."""
    assert table.page.request.post("/me/preferences", form={"options": "coach"}).ok
    return table.open_layout(**POSITIONS["trap"])


def lose(table):
    """Returns the coach's request, which has not reached the server."""
    held, step = [], table.step
    table.page.route("**/coach", lambda route: held.append(route), times=1)
    with table.page.expect_request("**/coach"):
        table.drag(table.card("QH"), table.pile("fH"))
    # Playwright calls the route's handler only while it waits for something.
    table.expect_step(step + 1)
    return held[0]


def test_it_asks_again_after_a_lost_reply_and_takes_the_move_back(coached, console_errors):
    coach = coached.page.locator("#coach")
    lose_the_reply(lose(coached))
    expect(coach).to_contain_text("that move lost the game")
    coached.button("Take it back").click()
    coached.expect_step(2)
    expect(coach).to_be_empty()
    expect(coached.page.locator(".blamed")).to_have_attribute("data-card", "QH")
    console_errors.clear()


def test_a_move_neither_waits_for_it_nor_hears_of_the_position_before(coached):
    question = lose(coached)
    with coached.page.expect_event("requestfailed") as dropped:
        coached.button("Undo").click()
    coached.expect_step(2)
    assert dropped.value.url == question.request.url
    expect(coached.page.locator("#coach")).to_be_empty()


def test_a_failure_changes_nothing_on_the_table(coached, console_errors):
    for status, body in (409, ERROR), (503, ERROR), (200, HOTEL):
        question, title = lose(coached), coached.page.title()
        before = coached.notice.text_content()
        question.fulfill(status=status, body=body, content_type="text/html")
        expect(coached.page.locator("#coach *")).to_have_count(0)
        assert coached.notice.text_content() == before
        assert (coached.page.title(), "Welcome" in coached.page.content()) == (title, False)
        step = coached.step
        coached.page.keyboard.press("u")
        coached.expect_step(step + 1)
        # Or its question about this position would be the next one to be held.
        expect(coached.page.locator("#coach *")).to_have_count(0)
    console_errors.clear()


def test_a_missing_par_arrives_and_leaves_the_focus_alone(site, client, table):
    game = Game(client, client.post("/api/v1/games", json={"game": "glenwood"}))
    win(site, game)
    with site.db.write() as tx:
        tx.execute(tables.games.update().values(par=None))
    cookies = [{"name": k, "value": v, "url": site.url} for k, v in client.cookies.items()]
    table.page.context.add_cookies(cookies)
    held = []
    table.page.route("**/par", lambda route: held.append(route))
    with table.page.expect_request("**/par"):
        table.open(game.page)
    table.button("Review").focus()
    expect(table.page.locator("#par")).to_have_text("Looking for par…")
    held[0].continue_()
    expect(table.page.locator("#par")).to_contain_text("You matched the par")
    expect(table.button("Review")).to_be_focused()
