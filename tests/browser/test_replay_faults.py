"""A replay's slider, cards and address agree, whatever the network does."""

import re

import pytest
from playwright.sync_api import expect

from app.play import positions
from app.web.common.errors import Unavailable
from tests.browser.network import hang


@pytest.fixture
def replay(table):
    return open_replay(table)


def open_replay(table):
    game = table.page.request.post("/api/v1/games", data={"game": "rainbow", "seed": "1"}).json()
    for step in range(3):
        body = {"step": step, "action": "draw"}
        table.page.request.post(f"/api/v1/games/{game['id']}/actions", data=body)
    return table.open(f"/replay/{game['id']}?step=1")


def lose_the_database(*arguments):
    raise Unavailable("The database cannot be reached.")


def test_a_step_that_does_not_come_leaves_all_as_it_was_and_says_why(
    replay, console_errors, monkeypatch
):
    page, cards = replay.page, replay.shown_piles()

    def meet(fate):
        return lambda: page.route("**/replay/*", fate, times=1)

    faults = {
        "No connection": meet(lambda route: route.abort()),
        "did not answer": meet(lambda route: route.fulfill(status=503, body="No")),
        "database": lambda: monkeypatch.setattr(positions, "at_step", lose_the_database),
    }
    for reason, cause in faults.items():
        cause()
        page.locator("#autoplay").click()
        expect(replay.notice).to_contain_text(reason)
        expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
        expect(page.locator("#scrubber")).to_have_value("1")
        assert (replay.step, replay.shown_piles(), page.url[-7:]) == (1, cards, "?step=1")
    monkeypatch.undo()
    replay.button("Forward").click()
    expect(page).to_have_url(re.compile(r"\?step=2$"))
    expect(replay.notice).to_contain_text("2/3")
    console_errors.clear()


def test_a_slow_step_shows_and_is_given_up(timed, console_errors):
    replay = open_replay(timed)
    replay.page.route("**/replay/*", hang)
    replay.button("End").click()
    replay.page.clock.run_for(1900)
    expect(replay.notice).to_contain_text("Waiting")
    replay.page.clock.run_for(8000)
    expect(replay.page.locator("#scrubber")).to_have_value("1")
    console_errors.clear()


def test_quick_steps_change_the_address_once_they_rest(timed):
    replay = open_replay(timed)
    for name, step in ("End", 3), ("Opening", 0), ("End", 3):
        replay.button(name).click()
        expect(replay.page.locator("#steps")).to_have_attribute("data-step", str(step))
    assert replay.page.url.endswith("?step=1")
    replay.page.clock.run_for(400)
    expect(replay.page).to_have_url(re.compile(r"\?step=3$"))
