"""The review and a solution, on a small phone."""

from threading import Event

from playwright.sync_api import expect

from tests.support.records import POSITIONS

SMALL = {"width": 375, "height": 553}
# The 10♦ can go home. The Q♥ can too, but that loses.
TRAP = POSITIONS["trap"]


def lose(table):
    table.page.set_viewport_size(SMALL)
    table.open_layout(TRAP["game"], TRAP["layout"], after=["t3-f"])


def test_a_review_goes_to_the_losing_move_as_it_is_found_and_play_goes_on(site, table):
    gate = Event()
    site.solver.search = lambda task: gate.wait() and task.run()
    lose(table)
    table.open("/stats").button("Review").dblclick()
    expect(table.notice).to_contain_text("Looking for the losing move")
    table.page.reload()
    gate.set()
    expect(table.page.locator("#question")).to_contain_text("Move 1 lost the game")
    table.page.get_by_role("link", name="Whole game").click()
    expect(table.page.locator(".blamed")).to_have_attribute("data-card", "QH")

    table.button("Forward").click()
    expect(table.notice).to_contain_text("Already lost")
    table.button("See the losing move").click()
    table.expect_step(0)
    table.button("Try again").dblclick()
    table.expect_step(2)
    table.assert_equals_server()
    assert table.shown_piles()["t3"] == ["KC", "QH"]


def test_a_review_that_is_still_at_work_stays_at_the_step_that_was_chosen(site, table):
    site.solver.is_busy = True
    lose(table)
    table.open(table.page.request.post(f"{table.page.url}/review").url)
    table.button("Forward").click()
    table.expect_step(1)
    site.solver.is_busy = False
    expect(table.notice).to_contain_text("Already lost")
    assert (table.step, table.page.input_value("#scrubber")) == (1, "1")


def test_a_hint_starts_a_linked_deal_whose_solution_then_plays_and_pauses(table):
    table.open(table.page.request.post("/new", form={"game": "glenwood"}).url)
    table.button("Hint").click()
    table.page.wait_for_url("**/game/*")
    game = table.page.url
    table.page.keyboard.press("m")
    table.button("Watch a solution").click()
    table.page.wait_for_url(f"{game}/solution")
    table.button("Watch").click()
    table.expect_step(1)
    table.button("Watch").click()
    expect(table.button("Watch")).to_have_attribute("aria-pressed", "false")
    table.button("End").click()
    expect(table.page.locator("#score")).to_have_text("52")
