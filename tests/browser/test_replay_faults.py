"""A replay's slider, cards and address agree, whatever the network does."""

import re

import pytest
from playwright.sync_api import expect

from app.play import positions
from app.web.common.errors import Unavailable
from tests.browser.network import Request
from tests.support.playing import start


@pytest.fixture
def replay(client, timed):
    game = start(client, "rainbow").play("draw", "draw", "draw")
    return timed.as_player(client).open(f"/replay/{game.id}?step=1")


def lose_the_database(*arguments):
    raise Unavailable("The database cannot be reached.")


def test_a_step_that_does_not_come_leaves_all_as_it_was_and_says_why(
    replay, console_errors, monkeypatch
):
    page, cards = replay.page, replay.shown_piles()
    monkeypatch.setattr(positions, "at_step", lose_the_database)
    fates = {
        "No connection": Request.fail,
        "did not answer": lambda request: request.answer(503, "No"),
        "The site did not": lambda request: request.answer(200, "Sign in to the Wi-Fi"),
        "database": Request.go_on,
    }
    steps = replay.network.catch(method="GET", times=len(fates))
    for reason, fate in fates.items():
        page.locator("#autoplay").click()
        replay.run_for(650)
        fate(steps.take())
        replay.expect_notice(reason)
        expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
        expect(page.locator("#scrubber")).to_have_value("1")
        assert (replay.step, replay.shown_piles(), page.url[-7:]) == (1, cards, "?step=1")
    monkeypatch.undo()
    replay.button("Forward").click()
    replay.expect_notice("2/3")
    console_errors.clear()


def test_a_slow_step_shows_and_is_given_up(replay, console_errors):
    replay.network.catch(method="GET")
    replay.button("End").click()
    replay.run_for(1900)
    replay.expect_notice("Waiting")
    replay.run_for(8000)
    expect(replay.page.locator("#scrubber")).to_have_value("1")
    console_errors.clear()


def test_quick_steps_change_the_address_once_they_rest(replay):
    for name, step in ("End", 3), ("Opening", 0), ("End", 3):
        replay.button(name).click()
        expect(replay.page.locator("#steps")).to_have_attribute("data-step", str(step))
        replay.run_for(200)
    assert replay.page.url.endswith("?step=1")
    replay.run_for(400)
    expect(replay.page).to_have_url(re.compile(r"\?step=3$"))
    replay.run_for(2000)
    replay.expect_notice("3/3")


def test_steps_that_are_passed_while_one_loads_are_skipped(replay):
    steps = replay.network.catch(method="GET", times=3)
    replay.page.locator("#scrubber").fill("0")
    first = steps.take()
    for _ in range(3):
        replay.button("Forward").click()
    first.go_on()
    (second := steps.take()).go_on()
    replay.expect_step(3)
    assert (first.url[-6:], second.url[-6:], steps.caught) == ("step=0", "step=3", [])


def test_watching_starts_over_however_slowly_and_stops_at_the_end_or_at_a_step(replay):
    def wanted_after(milliseconds):
        replay.run_for(milliseconds)
        return replay.read("#scrubber", "valueAsNumber"), replay.read("#autoplay", "ariaPressed")

    replay.button("Watch").click()
    replay.button("Forward").click()
    replay.expect_step(2)
    assert wanted_after(700) == (2, "false")
    replay.button("Watch").click()
    assert wanted_after(650) == (3, "true")
    replay.expect_step(3)
    assert wanted_after(650) == (3, "false")

    opening = replay.network.catch(method="GET")
    replay.read("html", "classList.add('large-print')")
    replay.button("Watch").click()
    assert wanted_after(1300) == (0, "true")
    opening.take().go_on()
    replay.expect_step(0)
    assert [wanted_after(1200), wanted_after(100)] == [(0, "true"), (1, "true")]
