"""Rewind is the one question that changes the game."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import (
    hang_the_reply,
    lose_the_reply,
)
from tests.support.records import POSITIONS


@pytest.fixture
def lost(table):
    """Two moves past the last winnable position, with Rewind on offer."""
    table.open_layout(**POSITIONS["trap"], after=["t3-f", "t1-f"])
    table.page.keyboard.press("c")
    table.expect_notice("no longer be won")
    return table


def expect_rewound(table):
    table.expect_notice("The move that lost it: Q♥")
    table.assert_equals_server()
    assert table.step == 4


def test_gestures_made_while_it_thinks_neither_abort_it_nor_follow_it(lost):
    rewind = lost.network.catch()
    lost.notice.get_by_role("button", name="Rewind").click()
    request = rewind.take()
    expect(lost.notice).to_have_text("Thinking…")
    for pile in "t2", "s":
        lost.click(pile)
    lost.page.keyboard.press("u")
    request.go_on()
    expect_rewound(lost)
    expect(lost.pile("t3").locator(".blamed")).to_have_attribute("data-card", "QH")


def test_nor_do_those_made_while_it_waits_behind_a_move(lost):
    with lost.replies_held():
        lost.page.keyboard.press("u")
        lost.notice.get_by_role("button", name="Rewind").click()
        lost.page.keyboard.press("y")
    assert lost.log() == ["t3-f", "t1-f", "undo", "undo"]


@pytest.mark.parametrize("fate", [lose_the_reply, hang_the_reply])
def test_it_happens_once_and_is_explained_whatever_becomes_of_it(lost, console_errors, fate):
    rewind = lost.network.catch()
    lost.notice.get_by_role("button", name="Rewind").click()
    fate(rewind.take())
    if fate is hang_the_reply:
        lost.page.reload()
    expect_rewound(lost)
    if fate is lose_the_reply:
        console_errors.clear()
