from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.geometry import faults
from tests.browser.test_accessibility import in_both_looks, with_axe
from tests.puzzles.samples import PASSED, SAMPLES, SPACE, shelve

SMALL_PHONE = {"width": 375, "height": 553}
# The cards of the seen stock that it, or the table, would have to be scrolled for.
OUT_OF_VIEW = """() => [...document.querySelectorAll(".tile")].filter((tile) => {
    const { left, bottom, width } = tile.getBoundingClientRect();
    return !tile.contains(document.elementFromPoint(left + width / 2, bottom - 3));
}).map((tile) => tile.ariaLabel)"""


def hidden(table):
    return faults(table, [(375, 553)]) + table.page.evaluate(OUT_OF_VIEW)


def test_a_puzzle_is_missed_and_solved_by_touch_with_every_card_in_view(site, new_table):
    table = new_table(viewport=SMALL_PHONE, has_touch=True).open(shelve(site, SPACE))
    before, task = table.shown_piles(), table.page.locator("#task")
    assert hidden(table) == []
    table.tap_to(table.touch, before["r1"][-1], "t3")
    expect(task).to_contain_text("That loses.")
    expect(table.card(before["r1"][-1])).to_contain_class("named")
    expect(table.page.locator(".tile.in-reason b")).to_have_text(SPACE.reason.needy.rank.index)
    table.settle()
    assert (table.shown_piles(), hidden(table)) == (before, [])
    table.touch(table.pile("s"))
    table.expect_step(1)
    table.page.reload()
    table.tap_to(table.touch, SPACE.reason.needy.code, "t3")
    expect(task).to_contain_text("Solved!")
    table.settle()
    assert faults(table, [(375, 553)]) == []


def test_a_puzzle_is_solved_by_keys_and_enter_leads_to_the_next(site, table):
    following = shelve(site, replace(SAMPLES["glenwood covered"], difficulty=1))
    with_axe(table).open(shelve(site, PASSED))
    table.page.keyboard.press("d")
    expect(table.page.locator("#task")).to_contain_text("That loses.")
    found = in_both_looks(table)
    table.page.keyboard.press("h")
    expect(table.notice).to_contain_text("Hint:")
    table.pile("t3").locator(".card").last.focus()
    table.page.keyboard.press("f")
    table.expect_step(1)
    table.page.keyboard.press("w")
    expect(table.page.locator("#onward")).to_be_focused()
    assert found + in_both_looks(table) == []
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#forms")).to_have_attribute("data-address", following)
