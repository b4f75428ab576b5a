"""Coming back to a table: after a reload, to a tab that was closed, or to one left behind."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import hang, hang_the_reply, meet_next_post
from tests.browser.positions import danish
from tests.browser.table import Table
from tests.support.me import new_code
from tests.support.playing import named


def games_of(table):
    return table.page.request.get("/me/data").json()["games"]


@pytest.mark.parametrize("fate", [hang, hang_the_reply])
def test_a_move_and_the_gestures_behind_it_survive_a_reload_and_are_sent_once(table, fate):
    table.open_layout(*danish(w="2H", r1="3H", t3="2D"))
    sent = meet_next_post(table.page, fate)
    table.click(table.card("2H"))
    table.click(table.card("3H"))
    table.click(table.pile("s"))
    table.drag(table.card("2D"), table.pile("fD"))
    sent()
    table.page.reload()
    table.expect_step(4)
    table.page.reload()
    assert table.page.evaluate("localStorage.length") == 0
    table.assert_equals_server()
    piles = table.shown_piles()
    assert (table.step, piles["fH"], piles["fD"]) == (4, ["AH", "2H", "3H"], ["AD", "2D"])


def test_a_move_that_hangs_again_is_still_shown_and_survives_the_tab(table):
    address = table.open_layout(*danish(w="2H")).page.url
    table.page.route("**/actions", hang)
    table.click(table.card("2H"))
    table.page.reload()
    assert (table.shown_piles()["fH"], table.step) == (["AH", "2H"], 0)
    table.page.close()
    later = Table(table.page.context.new_page()).open(address)
    later.expect_step(1)
    later.assert_equals_server()


@pytest.mark.parametrize(
    ("fate", "way_back"), [(hang, "link"), (hang_the_reply, "link"), (hang_the_reply, "game")]
)
def test_first_moves_at_a_deal_link_survive_and_start_one_game(table, fate, way_back):
    sent = meet_next_post(table.open("/deal/rainbow/1").page, fate)
    for _ in range(3):
        table.click(table.pile("s"))
    sent()
    table.open("/deal/rainbow/1" if way_back == "link" else f"/game/{games_of(table)[0]['id']}")
    table.expect_step(3)
    table.assert_equals_server()
    table.open("/deal/rainbow/1")
    assert (table.page.evaluate("localStorage.length"), len(games_of(table))) == (0, 1)


@pytest.mark.parametrize("has_played", [False, True])
def test_moves_kept_at_a_deal_link_are_not_played_for_the_next_player(site, table, has_played):
    if has_played:
        table.open_layout(*danish(w="2H"))
    sent = meet_next_post(table.open("/deal/rainbow/1").page, hang)
    table.click(table.pile("s"))
    table.click(table.pile("s"))
    sent()
    table.open("/me")
    table.page.request.post("/api/v1/me/sign-in", data={"code": new_code(named(site, "Bo"))})
    table.open("/deal/rainbow/1").click(table.pile("s"))
    table.page.wait_for_url("**/game/*")
    assert table.log() == ["draw"]


def test_kept_moves_are_not_played_in_a_game_that_has_gone_on(table):
    table.open_layout(*danish(w="2H"))
    sent = meet_next_post(table.page, hang)
    table.click(table.card("2H"))
    table.click(table.pile("s"))
    sent()
    table.play_elsewhere("draw", "undo")
    table.page.reload()
    expect(table.notice).to_contain_text("moved on")
    table.assert_equals_server()
    assert (table.step, table.shown_piles()["fH"]) == (2, ["AH"])


def test_an_outdated_tab_makes_no_move_and_is_redrawn(table):
    table.open_layout(*danish(w="2H", r1="2D"))
    table.play_elsewhere("r1-f", "draw")
    table.click(table.card("2H"))
    expect(table.notice).to_contain_text("another tab")
    table.assert_equals_server()
    assert (table.step, table.shown_piles()["fH"]) == (2, ["AH"])


WAYS_BACK = [
    "document.dispatchEvent(new Event('visibilitychange'))",
    "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
    "dispatchEvent(new Event('focus'))",
]


def test_a_table_catches_up_however_the_player_comes_back(table):
    table.open_layout(*danish(w="8H", r1="2D"))
    table.click(table.card("8H"))
    with table.page.expect_response("**/table?step=0"):
        table.page.evaluate(WAYS_BACK[0])
    assert table.lit_piles() == ["t1", "t2"]
    for step, (action, way) in enumerate(zip(["w-t1", "draw", "draw"], WAYS_BACK, strict=True), 1):
        table.play_elsewhere(action)
        table.page.evaluate(way)
        table.expect_step(step)
    table.click(table.card("2D"))
    table.expect_step(4)
    table.assert_equals_server()
    assert table.shown_piles()["fD"] == ["AD", "2D"]
