"""Coming back to a table: after a reload, to a tab that was closed, or to one left behind."""

import pytest

from tests.browser.network import hang, hang_the_reply
from tests.browser.positions import danish
from tests.support.me import new_code
from tests.support.playing import named


def games_of(table):
    return table.page.request.get("/me/data").json()["games"]


def test_a_move_and_the_gestures_behind_it_survive_a_reload_and_are_sent_once(table):
    table.open_layout(*danish(w="2H", r1="3H", t3="2D"))
    move = table.network.catch()
    table.click("2H")
    table.click("3H")
    table.click("s")
    table.drag("2D", "fD")
    hang_the_reply(move.take())
    table.page.reload()
    table.expect_step(4)
    table.until("localStorage.length === 0")
    table.assert_equals_server()
    piles = table.shown_piles()
    assert (table.step, piles["fH"], piles["fD"]) == (4, ["AH", "2H", "3H"], ["AD", "2D"])


def test_a_move_that_hangs_again_is_still_shown_and_survives_the_tab(table):
    address = table.open_layout(*danish(w="2H")).page.url
    table.network.catch(times=2)
    table.click("2H")
    table.page.reload()
    assert (table.shown_piles()["fH"], table.step) == (["AH", "2H"], 0)
    # As if the tab had been closed.
    table.page.evaluate("sessionStorage.clear()")
    table.open("about:blank").open(address).expect_step(1)
    table.assert_equals_server()


@pytest.mark.parametrize("way_back", ["link", "game"])
def test_first_moves_at_a_deal_link_survive_and_start_one_game(table, way_back):
    move = table.open("/deal/rainbow/1").network.catch()
    for _ in range(2):
        table.click("s")
    hang_the_reply(move.take())
    table.open("/deal/rainbow/1" if way_back == "link" else f"/game/{games_of(table)[0]['id']}")
    table.expect_step(2)
    table.assert_equals_server()
    table.until("localStorage.length === 0")
    assert len(games_of(table)) == 1


@pytest.mark.parametrize("has_played", [False, True])
def test_moves_kept_at_a_deal_link_are_not_played_for_the_next_player(site, table, has_played):
    if has_played:
        table.lay_out(*danish(w="2H"))
    move = table.open("/deal/rainbow/1").network.catch()
    table.click("s")
    table.click("s")
    hang(move.take())
    table.open("about:blank")
    table.page.request.post("/api/v1/me/sign-in", data={"code": new_code(named(site, "Bo"))})
    table.open("/deal/rainbow/1").click("s")
    table.page.wait_for_url("**/game/*")
    assert table.log() == ["draw"]


def test_neither_kept_moves_nor_an_outdated_tab_play_in_a_game_that_has_gone_on(table):
    move = table.open_layout(*danish(w="2H", r1="2D")).network.catch()
    table.click("2H")
    table.click("s")
    hang(move.take())
    table.play_elsewhere("draw", "undo")
    table.page.reload()
    table.expect_notice("moved on")
    table.assert_equals_server()
    assert (table.step, table.shown_piles()["fH"]) == (2, ["AH"])

    table.play_elsewhere("r1-f", "draw")
    table.click("2H")
    table.expect_step(4)
    table.expect_notice("another tab")
    table.assert_equals_server()
    assert table.shown_piles()["fH"] == ["AH"]


WAYS_BACK = [
    "document.dispatchEvent(new Event('visibilitychange'))",
    "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
    "dispatchEvent(new Event('focus'))",
]


def test_a_table_catches_up_however_the_player_comes_back(table):
    table.open_layout(*danish(w="8H", r1="2D"))
    table.click("8H")
    with table.page.expect_response("**/table?step=0"):
        table.page.evaluate(WAYS_BACK[0])
    assert table.lit_piles() == ["t1", "t2"]
    for step, (action, way) in enumerate(zip(["w-t1", "draw", "draw"], WAYS_BACK, strict=True), 1):
        table.play_elsewhere(action)
        table.page.evaluate(way)
        table.expect_step(step)
    table.click("2D")
    table.expect_step(4)
    table.assert_equals_server()
    assert table.shown_piles()["fD"] == ["AD", "2D"]
