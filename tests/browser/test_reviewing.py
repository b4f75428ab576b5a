"""The review and a solution, on a small phone."""

from threading import Event

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.reviews.test_better_move import SAMPLES, reviewed
from tests.support.records import POSITIONS

# The 10♦ can go home. The Q♥ can too, but that loses.
TRAP = POSITIONS["trap"]


def lose(table):
    table.page.set_viewport_size(SMALL_PHONE)
    return table.lay_out(TRAP["game"], TRAP["layout"], after=["t3-f"])


def test_a_review_goes_to_the_losing_move_as_it_is_found_and_play_goes_on(site, table, still):
    gate = Event()
    site.solver.search = lambda task: gate.wait() and task.run()
    lose(table)
    table.open("/stats").button("Review").dblclick()
    table.expect_notice("Looking for the losing move")
    table.page.reload()
    gate.set()
    table.expect_text("#question", "Move 1 lost the game")
    expect(table.page.locator(".blamed")).to_have_attribute("data-card", "QH")
    table.page.get_by_role("link", name="Whole game").click()
    expect(table.page.locator(".blamed")).to_have_attribute("data-card", "QH")
    table.expect_notice("Move 1 lost the game")
    table.expect_none("progress")
    assert still.copy(table).violations_in_both_looks(".messages, .toolbar") == []

    table.button("Forward").click()
    table.expect_notice("Already lost")
    table.button("See the losing move").click()
    table.expect_step(0)
    expect(table.page.locator(".blamed")).to_have_attribute("data-card", "QH")
    table.button("Try again").dblclick()
    table.expect_step(2)
    table.assert_equals_server()
    assert table.shown_piles()["t3"] == ["KC", "QH"]


def test_a_review_that_is_still_at_work_stays_at_the_step_that_was_chosen(site, table):
    site.solver.is_busy = True
    table.open(table.page.request.post(f"{lose(table)}/review").url)
    table.button("Forward").click()
    table.expect_step(1)
    site.solver.is_busy = False
    table.expect_notice("Already lost")
    assert (table.step, table.page.input_value("#scrubber")) == (1, "1")


def test_watching_a_review_pauses_at_the_losing_move_and_then_goes_on(client, timed):
    game = reviewed(client, SAMPLES["last-host-sent-home"], "draw:3")
    timed.as_player(client).open(f"{game.page}/review?step=0")
    for steps in [1], [2, 3]:
        timed.button("Watch").click()
        for step in steps:
            timed.run_for(650)
            timed.expect_step(step)
        timed.run_for(650)
        assert timed.read("#autoplay", "ariaPressed") == "false"


def test_a_hint_starts_a_linked_deal_whose_solution_then_plays_and_pauses(table, still):
    table.open(table.page.request.post("/new", form={"game": "glenwood"}).url)
    table.button("Hint").click()
    table.page.wait_for_url("**/game/*")
    game = table.page.url
    table.page.keyboard.press("m")
    table.button("Watch a solution").click()
    table.page.wait_for_url(f"{game}/solution")
    assert still.copy(table).violations(".messages") == []
    table.button("Watch").click()
    table.expect_step(1)
    table.button("Watch").click()
    expect(table.button("Watch")).to_have_attribute("aria-pressed", "false")
    table.button("End").click()
    expect(table.page.locator("#score")).to_have_text("52")
