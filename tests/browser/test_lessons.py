import pytest
from playwright.sync_api import expect

from app.engine.actions import Draws
from app.engine.catalogue import GAMES
from app.lessons.courses import COURSES
from app.web.play.news import as_seen
from tests.browser.geometry import faults
from tests.browser.test_accessibility import violations, with_axe

SMALL_PHONE = {"width": 375, "height": 553}
RESERVE = "/learn/danish-canfield?lesson=3"


def test_a_course_is_tapped_to_its_end_on_a_small_phone_and_ends_in_a_deal(new_table):
    """tests/lessons plays every lesson."""
    course = COURSES[GAMES["glenwood"]]
    table = new_table(viewport=SMALL_PHONE, has_touch=True)
    table.open(f"/learn/glenwood?lesson={len(course) - 1}")
    for lesson in course[-2:]:
        for number, step in enumerate(lesson.steps):
            if isinstance(step.move, Draws):
                table.page.tap(f'.tile[value="{step.move}"]')
                table.expect_step(number + 1)
            else:
                table.play_by_tapping([as_seen(lesson.game_at(number), step.move)], table.touch)
        expect(table.page.locator("#onward")).to_be_focused()
        assert faults(table, [(375, 553)]) == []
        with table.page.expect_navigation():
            table.page.keyboard.press("Enter")
    assert "/deal/glenwood/" in table.page.url


@pytest.mark.parametrize("game", ["danish-canfield", "glenwood"])
def test_the_three_longest_texts_of_a_course_fit_a_small_phone(new_table, game):
    table = new_table(viewport=SMALL_PHONE)
    lengths = {
        (number, step): len(words.template)
        for number, lesson in enumerate(COURSES[GAMES[game]], start=1)
        for step, words in enumerate([*(step.task for step in lesson.steps), lesson.moral])
    }
    for number, step in sorted(lengths, key=lengths.get)[-3:]:
        assert faults(table.open(f"/learn/{game}?lesson={number}&step={step}"), [(375, 553)]) == []


def test_a_wrong_move_goes_back_and_a_reload_keeps_the_place(table):
    before = table.open(RESERVE).shown_piles()
    table.drag(table.card("8D"), table.pile("t2"))
    expect(table.notice).to_contain_text("blocks the reserve")
    expect(table.page.locator("#task")).to_contain_text("Which 8")
    assert table.shown_piles() == before

    table.settle()
    table.drag(table.card("8H"), table.pile("t2"))
    table.page.wait_for_url("**step=1")
    table.page.reload()
    assert (table.step, table.shown_piles()["t2"]) == (1, ["9C", "8H"])


def test_a_move_that_a_reload_cut_off_is_sent_again(new_table, console_errors):
    table = new_table().open(RESERVE)
    table.page.route("**/learn/**", lambda route: None, times=1)
    with table.page.expect_request("**/learn/**"):
        table.page.keyboard.press("r")
    table.page.reload()
    table.expect_step(1)
    console_errors.clear()


def test_automatic_collecting_leaves_a_lessons_cards_alone(new_table):
    table = new_table()
    assert table.page.request.post("/me/preferences", form={"options": "auto-collect"}).ok
    table.open(RESERVE).page.keyboard.press("r")
    table.expect_step(1)
    # Keys are played in order, so a collect would have come before this draw.
    table.page.keyboard.press("a")
    table.page.keyboard.press("d")
    expect(table.notice).to_contain_text("No need to draw")
    expect(table.page.locator("html.auto-collect")).to_have_count(1)
    assert table.shown_piles()["r1"] == ["3S"]


def test_a_lesson_is_played_by_keys_and_axe_finds_no_violation(new_table):
    table = with_axe(new_table(viewport=SMALL_PHONE, reduced_motion="reduce")).open(RESERVE)
    expect(table.page.get_by_role("status").locator("#task")).to_be_focused()
    found = violations(table)
    table.page.keyboard.press("h")
    expect(table.page.locator(".card.shown")).to_have_attribute("data-card", "8H")
    table.page.keyboard.press("d")
    expect(table.notice).to_contain_text("No need to draw")
    found += violations(table)
    for step in 1, 2, 3:
        table.page.keyboard.press("r")
        table.expect_step(step)
    assert found + violations(table) == []
    table.page.keyboard.press("n")
    table.page.wait_for_url("**lesson=4")
