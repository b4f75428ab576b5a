"""A game of another shape needs only its entry in the catalogue, and its words."""

import pytest
from playwright.sync_api import expect

from app.web.html.rendering import environment
from tests.engine.shapes import LONG_RESERVE, SIX_PILES, ending_of
from tests.support.new_games import NEW_GAMES, new_games  # noqa: F401
from tests.support.pages import select, text
from tests.support.playing import start

pytestmark = [pytest.mark.site(shared=True), pytest.mark.usefixtures("new_games")]


@pytest.mark.parametrize("game", NEW_GAMES)
def test_it_is_offered_and_explained(site, client, monkeypatch, game):
    about = environment("en", site.app.state.services.url).get_template("games/about.html").module
    monkeypatch.setitem(about.advice, game, ["Mind the reserve."])
    page = client.get(f"/rules/{game}")
    assert "Mind the reserve." in text(page, "main")
    assert len(select(page, ".miniature .pile")) == len(NEW_GAMES[game].piles)
    assert select(client.get("/new"), f"a[href*={game}], [value={game}]")


@pytest.mark.parametrize(("game", "seed"), [("six-piles", "1"), ("long-reserve", "4")])
def test_the_solver_wins_a_whole_deal_through_the_site(client, game, seed):
    played = start(client, game, seed=seed)
    while not played.state["can_finish"]:
        played.play(played.analyse().json()["hint"])
    assert played.play("finish").state["score"] == NEW_GAMES[game].winning_score


def test_the_sixth_pile_is_played_by_hand(table):
    table.open_layout(SIX_PILES.name, ending_of(SIX_PILES, t1="KS", t6="QH", r1="KH"))
    table.drag(table.card("QH"), table.pile("t1"))
    table.expect_step(1)
    table.drag(table.card("KH"), table.pile("t6"))
    table.expect_step(2)
    assert [table.shown_piles()[pile] for pile in ("t1", "t6")] == [["KS", "QH"], ["KH"]]
    table.assert_equals_server()
    table.button("Finish").click()
    table.expect_win()


def test_twins_move_as_themselves(table):
    layout = ending_of(LONG_RESERVE, t1="KS", t2="KH", t3="KH", t7="QH", t8="QH")
    table.open_layout(LONG_RESERVE.name, layout)
    stays, moves = (table.pile(pile).locator(".card").get_attribute("id") for pile in ("t7", "t8"))
    table.drag(table.page.locator(f"#{moves}"), table.pile("t1"))
    table.expect_step(1)
    expect(table.pile("t1").locator(".card").last).to_have_id(moves)
    expect(table.pile("t7").locator(".card")).to_have_id(stays)
    table.assert_equals_server()
    table.button("Finish").click()
    table.expect_win()
    expect(table.page.locator("#score")).to_have_text("104")
