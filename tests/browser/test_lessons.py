import pytest
from playwright.sync_api import expect

from app.engine.actions import Draws
from app.engine.catalogue import GAMES
from app.lessons.courses import COURSES
from app.web.play.news import as_seen
from tests.browser.geometry import faults, resize

RESERVE = "/learn/danish-canfield?lesson=3"


def test_a_course_is_tapped_to_its_end_on_a_small_phone_and_ends_in_a_deal(phone):
    """tests/lessons plays every lesson."""
    course = COURSES[GAMES["glenwood"]]
    table = phone.stop_the_clock()
    resize(table, 375, 553)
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
def test_the_three_longest_texts_of_a_course_fit_a_small_phone(client, still, game):
    resize(still, 375, 553)
    lengths = {
        (number, step): len(words.template)
        for number, lesson in enumerate(COURSES[GAMES[game]], start=1)
        for step, words in enumerate([*(step.task for step in lesson.steps), lesson.moral])
    }
    for number, step in sorted(lengths, key=lengths.get)[-3:]:
        still.show(client.get(f"/learn/{game}?lesson={number}&step={step}"))
        assert faults(still, [(375, 553)]) == []


def test_a_wrong_move_goes_back_and_a_reload_keeps_the_place_and_the_move(table, console_errors):
    before = table.open(RESERVE).shown_piles()
    address = table.page.url
    table.drag("8D", "t2")
    table.expect_notice("blocks the reserve")
    table.expect_text("#task", "Which 8")
    assert (table.shown_piles(), table.page.url) == (before, address)

    table.drag("8H", "t2")
    table.page.wait_for_url("**step=1")
    cut_off = table.network.catch()
    table.page.keyboard.press("r")
    cut_off.take()
    table.page.reload()
    table.expect_step(2)
    assert table.shown_piles()["t2"][:2] == ["9C", "8H"]
    console_errors.clear()


def test_automatic_collecting_leaves_a_lessons_cards_alone(table):
    table.prefer("auto-collect").open(RESERVE).page.keyboard.press("r")
    table.expect_step(1)
    # Keys are played in order, so a collect would have come before this draw.
    table.page.keyboard.press("a")
    table.page.keyboard.press("d")
    table.expect_notice("No need to draw")
    assert table.count("html.auto-collect") == 1
    assert table.shown_piles()["r1"] == ["3S"]


def test_a_lesson_is_played_by_keys_and_axe_finds_no_violation(table, still):
    table.open(RESERVE)
    still.in_the_other_look()
    expect(table.page.get_by_role("status").locator("#task")).to_be_focused()
    table.page.keyboard.press("h")
    expect(table.page.locator(".card.shown")).to_have_attribute("data-card", "8H")
    table.page.keyboard.press("d")
    table.expect_notice("No need to draw")
    found = still.copy(table).violations()
    for step in 1, 2, 3:
        table.page.keyboard.press("r")
        table.expect_step(step)
    assert found + still.copy(table).violations(".messages") == []
    table.page.keyboard.press("n")
    table.page.wait_for_url("**lesson=4")
