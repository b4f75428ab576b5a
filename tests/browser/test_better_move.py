"""Finding the better move, on a small phone."""

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.geometry import resize
from tests.reviews.test_better_move import reviewed
from tests.support.playing import start
from tests.support.records import ending_with, records

SAMPLES = {sample["claim"]: sample for sample in records("reasons.jsonl")}
STAYS_IN_ITS_BOX = """(panel) => {
    const box = panel.getBoundingClientRect();
    return box.left >= 0 && box.right <= innerWidth && box.top >= 0
        && panel.scrollWidth <= panel.clientWidth;
}"""


def review_of(client, sample, *actions):
    position = {key: sample[key] for key in ("game", "layout", "redeals_used") if key in sample}
    return start(client, **position).play(*actions).ask("review", headers={}).headers["location"]


def test_by_keyboard_a_wrong_move_shows_its_cards_and_a_right_one_plays_the_line(
    client, new_table, still
):
    # The 8♣ from the waste takes the 9♦, which the 8♠ in the stock needs.
    review = review_of(client, SAMPLES["host-taken"], "draw", "draw", "undo", "undo", "w-t3")
    table = new_table(viewport=SMALL_PHONE).as_player(client).open(review)
    page, named = table.page, table.page.locator(".named")
    expect(page.locator("#task")).to_be_focused()
    expect(page.locator(".blamed")).to_have_attribute("data-card", "8C")
    page.keyboard.press("w")
    expect(page.locator("#question")).to_contain_text("8♠ needed to go on the 9♦")
    expect(named).to_have_count(2)
    expect(table.pile("s").locator(".buried")).to_contain_text("8♠")
    found = still.copy(table).violations_in_both_looks("#board")

    table.stop_the_clock()
    page.keyboard.press("d")
    page.keyboard.press("d")
    page.wait_for_url("**/review/better")
    expect(page.locator("#because")).to_be_focused()
    found += still.copy(table).violations_in_both_looks(".messages")
    assert (named.count(), table.count(".buried")) == (2, 1)
    table.run_for(35 * len(table.read("#why .reason", "textContent")))
    for step in range(table.step, int(table.read("#scrubber", "max"))):
        table.run_for(int(table.read("[data-pause]", "dataset.pause")))
        table.expect_step(step + 1)
    table.expect_notice("From here you can win")
    expect(table.pile("t3").locator(".named")).to_have_count(3)
    expect(page.locator(".buried")).to_have_text(["8♣"])
    assert found == []


def test_neither_the_answer_nor_the_better_line_goes_on_once_the_player_acts(client, timed):
    game = reviewed(client)
    page = timed.as_player(client).open(f"{game.page}/review").page
    page.keyboard.type("2f")
    expect(page.locator("#onward")).to_be_focused()
    timed.button("More").click()
    timed.read("#onward", "addEventListener('click', () => console.error('It led on'))")
    timed.run_for(5000)

    for query, act in ("", page.click), ("?step=0", page.focus):
        timed.open(f"{game.page}/review/better{query}")
        act("#because")
        timed.run_for(35 * len(timed.read("#why .reason", "textContent")))
        assert timed.read("#autoplay", "ariaPressed") == "false"


def test_the_review_of_a_win_is_not_cut_off(client, still):
    win = {"game": "danish-canfield", "layout": ending_with(t1="KS", t2="KH", s="KD")}
    review = review_of(client, win, "draw", "draw", "finish")
    resize(still, 320, 553)
    for language in "da", "ca":
        still.show(client.get(review, headers={"Accept-Language": language}))
        expect(still.notice.get_by_role("table")).to_be_visible()
        assert still.notice.evaluate(STAYS_IN_ITS_BOX), language
