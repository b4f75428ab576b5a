"""The review, a solution and the coach, on a small phone."""

from threading import Event

from playwright.sync_api import expect

from tests.support.playing import NEARLY_WON
from tests.support.records import POSITIONS

SMALL = {"width": 375, "height": 553}
# The 10♦ can go home. The Q♥ can too, but that loses.
TRAP = POSITIONS["trap"]


def lose(table):
    table.page.set_viewport_size(SMALL)
    table.open_layout(TRAP["game"], TRAP["layout"])
    table.tap_to(table.click, "QH", "fH")
    table.expect_step(1)


def test_a_review_goes_to_the_losing_move_as_it_is_found_and_play_goes_on(site, table):
    gate = Event()
    site.solver.search = lambda task: gate.wait() and task.run()
    lose(table)
    table.open("/stats").button("Review").dblclick()
    expect(table.notice).to_contain_text("Looking for the losing move")
    table.page.reload()
    gate.set()
    expect(table.notice).to_contain_text("Move 1 lost the game")
    expect(table.page.locator("progress")).to_have_count(0)
    expect(table.page.locator(".blamed:not(.shown)")).to_have_attribute("data-card", "QH")
    expect(table.page.locator(".shown")).to_have_attribute("data-card", "TD")

    table.button("Forward").click()
    expect(table.notice).to_contain_text("Already lost")
    table.button("See the losing move").click()
    table.expect_step(0)
    table.button("Try again from here").dblclick()
    table.expect_step(2)
    table.assert_equals_server()
    assert table.shown_piles()["t3"] == ["KC", "QH"]


def test_a_review_is_one_tap_from_either_ending(table):
    table.open_layout(**NEARLY_WON).button("Finish").click()
    table.button("Review").click()
    expect(table.notice).to_contain_text("No shorter win is known")
    table.open_layout(TRAP["game"], POSITIONS["shuttle"]["layout"]).button("Draw").click()
    table.button("Review").click()
    expect(table.notice).to_contain_text("lost from the start")


def test_a_solution_plays_and_pauses(table):
    table.open("/deal/glenwood/3").button("More").click()
    table.button("Watch a solution").click()
    table.button("Watch").click()
    table.expect_step(2)
    table.button("Watch").click()
    expect(table.button("Watch")).to_have_attribute("aria-pressed", "false")
    table.button("End").click()
    expect(table.page.locator("#score")).to_have_text("52")


def test_the_coach_is_off_at_first_and_then_offers_to_take_a_move_back(site, table):
    lose(table)
    table.button("Undo").click()
    table.expect_step(2)
    table.button("More").click()
    table.button("Preferences").click()
    assert site.solver.searches == 0
    table.page.get_by_label("Coach").check()
    table.page.keyboard.press("Escape")
    table.page.keyboard.press("Escape")
    table.tap_to(table.click, "QH", "fH")
    expect(table.page.locator("#coach")).to_contain_text("that move lost the game")
    table.button("Take it back").click()
    table.expect_step(4)
    expect(table.page.locator("#coach")).to_be_empty()
    expect(table.page.locator(".blamed:not(.shown)")).to_have_attribute("data-card", "QH")
