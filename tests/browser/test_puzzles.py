from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.geometry import faults, resize
from tests.puzzles.samples import PASSED, SAMPLES, SPACE, shelve

# The cards of the seen stock that it, or the table, would have to be scrolled for.
OUT_OF_VIEW = """() => [...document.querySelectorAll(".tile")].filter((tile) => {
    const { left, bottom, width } = tile.getBoundingClientRect();
    return !tile.contains(document.elementFromPoint(left + width / 2, bottom - 3));
}).map((tile) => tile.ariaLabel)"""


def hidden(table):
    return faults(table, [(375, 553)]) + table.page.evaluate(OUT_OF_VIEW)


def test_a_puzzle_is_missed_and_solved_by_touch_with_every_card_in_view(site, phone):
    resize(phone, 375, 553)
    table = phone.stop_the_clock().open(shelve(site, SPACE))
    before, task = table.shown_piles(), table.page.locator("#task")
    assert hidden(table) == []
    table.tap_to(table.touch, before["r1"][-1], "t3")
    expect(task).to_contain_text("That loses.")
    expect(table.card(before["r1"][-1])).to_contain_class("named")
    expect(table.page.locator(".tile.in-reason b")).to_have_text(SPACE.reason.needy.rank.index)
    table.settle()
    assert (table.shown_piles(), hidden(table)) == (before, [])
    table.touch("s")
    table.expect_step(1)
    table.page.reload()
    table.tap_to(table.touch, SPACE.reason.needy.code, "t3")
    expect(task).to_contain_text("Solved!")
    table.settle()
    assert faults(table, [(375, 553)]) == []


def test_a_puzzle_is_solved_by_keys_and_enter_leads_to_the_next(site, table, still):
    following = shelve(site, replace(SAMPLES["glenwood covered"], difficulty=1))
    table.open(shelve(site, PASSED))
    table.page.keyboard.press("d")
    table.expect_text("#task", "That loses.")
    found = still.copy(table).violations_in_both_looks("#board")
    table.page.keyboard.press("h")
    table.expect_notice("Hint:")
    table.pile("t3").locator(".card").last.focus()
    table.page.keyboard.press("f")
    table.expect_step(1)
    table.page.keyboard.press("w")
    expect(table.page.locator("#onward")).to_be_focused()
    assert found + still.copy(table).violations(".messages") == []
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#forms")).to_have_attribute("data-address", following)
