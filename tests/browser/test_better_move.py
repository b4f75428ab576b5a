"""Finding the better move, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import in_both_looks, with_axe
from tests.support.records import ending_with, records

SMALL = {"width": 375, "height": 553}
SAMPLES = {sample["claim"]: sample for sample in records("reasons.jsonl")}
STAYS_IN_ITS_BOX = """(panel) => {
    const box = panel.getBoundingClientRect();
    return box.left >= 0 && box.right <= innerWidth && box.top >= 0
        && panel.scrollWidth <= panel.clientWidth;
}"""


def open_review(table, sample, *actions):
    table.open_layout(sample["game"], sample["layout"], redeals_used=sample.get("redeals_used", 0))
    table.play_elsewhere(*actions)
    table.open(table.page.request.post(f"{table.page.url}/review").url)


def test_by_keyboard_a_wrong_move_shows_its_cards_and_a_right_one_plays_the_line(new_table):
    table = new_table(viewport=SMALL)
    with_axe(table)
    # The 8♣ from the waste takes the 9♦, which the 8♠ in the stock needs.
    open_review(table, SAMPLES["host-taken"], "draw", "draw", "undo", "undo", "w-t3")
    page, named = table.page, table.page.locator(".named")
    expect(page.locator("#task")).to_be_focused()
    page.keyboard.press("w")
    expect(page.locator("#question")).to_contain_text("8♠ needed to go on the 9♦")
    expect(named).to_have_count(2)
    expect(table.pile("s").locator(".buried")).to_contain_text("8♠")
    found = in_both_looks(table)

    page.keyboard.press("d")
    page.keyboard.press("d")
    page.wait_for_url("**/review/better")
    expect(page.locator("#because")).to_be_focused()
    found += in_both_looks(table)
    expect(table.notice).to_contain_text("From here you can win")
    expect(table.pile("t3").locator(".named")).to_have_count(3)
    assert found == []


@pytest.mark.parametrize("language", ["da", "ca"])
def test_the_review_of_a_win_is_not_cut_off(new_table, language):
    table = new_table(viewport=SMALL | {"width": 320}, locale=language)
    win = {"game": "danish-canfield", "layout": ending_with(t1="KS", t2="KH", s="KD")}
    open_review(table, win, "draw", "draw", "finish")
    expect(table.notice.get_by_role("table")).to_be_visible()
    assert table.notice.evaluate(STAYS_IN_ITS_BOX)
