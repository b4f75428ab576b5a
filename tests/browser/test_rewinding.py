"""Rewind is the one question that changes the game."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import (
    deliver_twice,
    hang,
    hang_the_reply,
    lose_the_reply,
    meet_next_post,
)
from tests.support.records import POSITIONS


@pytest.fixture
def lost(table):
    """Two moves past the last winnable position, with Rewind on offer."""
    table.open_layout(**POSITIONS["trap"], after=["t3-f", "t1-f"])
    table.page.keyboard.press("c")
    expect(table.notice).to_contain_text("no longer be won")
    return table


def expect_rewound(table):
    expect(table.notice).to_contain_text("The move that lost it: Q♥")
    table.assert_equals_server()
    assert table.step == 4


def test_gestures_made_while_it_thinks_neither_abort_it_nor_follow_it(lost):
    held = []
    sent = meet_next_post(lost.page, held.append)
    lost.notice.get_by_role("button", name="Rewind").click()
    sent()
    for pile in "t2", "s":
        lost.click(lost.pile(pile))
    lost.page.keyboard.press("u")
    held[0].continue_()
    expect_rewound(lost)
    expect(lost.pile("t3").locator(".blamed")).to_have_attribute("data-card", "QH")


@pytest.mark.parametrize("fate", [lose_the_reply, deliver_twice, hang, hang_the_reply])
def test_it_happens_once_and_is_explained_whatever_becomes_of_it(lost, console_errors, fate):
    sent = meet_next_post(lost.page, fate)
    lost.notice.get_by_role("button", name="Rewind").click()
    sent()
    if fate in (hang, hang_the_reply):
        lost.page.reload()
    expect_rewound(lost)
    if fate is lose_the_reply:
        console_errors.clear()
