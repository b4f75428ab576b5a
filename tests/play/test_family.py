"""The site in games that have money, a shrinking draw, full piles or two decks."""

import pytest

from app.engine.catalogue import GAMES
from app.solver.analysis import UNDECIDED
from tests.engine.shapes import ending_of
from tests.support.pages import select, text
from tests.support.playing import start
from tests.support.records import ending_with, layout_with

pytestmark = pytest.mark.site(shared=True)

TABLEAU = {"t1": "2C", "t2": "9S", "t3": "5C", "t4": "5S"}


def test_money_follows_the_position_and_is_spoken(client):
    game = start(client, "casino-canfield", layout=layout_with(fC="AC", **TABLEAU))
    assert (game.state["money"], text(client.get(game.page), "#money")) == (-47, "−$47")
    for action, shown in ("t1-f", "−$42"), ("undo", "−$47"):
        reply = game.click(action)
        assert text(reply, "#money:not(.ahead)") == shown
        assert text(reply, "#announcement").endswith(f"Money: {shown}.")
    assert "Money" not in text(game.click("draw"), "#announcement")


def test_a_win_pays_and_other_games_have_no_money(client):
    won = start(client, "casino-canfield", layout=ending_with(t1="KS")).click("finish")
    assert text(won, "#money.ahead") == "+$208"
    game = start(client, "rainbow")
    assert (game.state["money"], select(client.get(game.page), "#money")) == (None, [])


def test_the_stock_says_how_far_the_draw_has_shrunk(client):
    game = start(client, "canfield-rush", layout=layout_with("w", fC="AC", **TABLEAU))
    reply = game.click("draw")
    assert select(reply, "#draw")[0].attributes["aria-label"] == "Draw 2 cards"
    assert (text(reply, "#draw"), text(game.click("undo"), "#draw")) == ("×2", "")
    assert select(reply, "#turn")[0].attributes["data-draws"] == "2"


@pytest.mark.parametrize("game", ["eagle-wing", "gate", "duke", "demon"])
def test_every_pile_has_a_name_of_its_own(client, game):
    piles = select(client.get(f"/deal/{game}/1"), "[data-pile]")
    names = {pile.attributes["aria-label"].partition(",")[0] for pile in piles}
    assert len(names) == len(GAMES[game].piles)


def test_a_full_pile_is_spoken_of_as_full(client):
    game = start(client, "eagle-wing", layout=layout_with(fC="AC 2C 3C", t1="7C 6C", t2="5C"))
    assert not select(client.get(game.page), "[aria-label$=full]")
    pile = select(game.click("t2-t1"), "#pile-t1")[0]
    assert pile.attributes["aria-label"] == "tableau pile 1, full"


def test_words_tell_twins_apart_by_their_piles(client):
    game = start(client, "demon", layout=ending_of(GAMES["demon"], t2="KH", t7="KH", t8="KS"))
    page = client.get(game.page)
    for pile in "27":
        words = text(page, f".plain-moves [value=t{pile}-f]")
        assert words == f"K♥ to its foundation (from tableau pile {pile})"
    assert text(page, ".plain-moves [value=t8-f]") == "K♠ to its foundation"
    assert "(from tableau pile" in text(game.play("t8-f").ask("hint"), "#notice")
    assert "(from" not in text(game.play("t2-f").ask("hint"), "#notice")


def test_a_solution_goes_by_way_of_the_game_when_the_opening_is_too_hard(site, client, monkeypatch):
    game = start(client, "demon", layout=ending_of(GAMES["demon"], t1="KS", t2="KH", t3="KH"))
    assert game.play("t2-f").analyse().json()["verdict"] == "winnable"
    monkeypatch.setattr(site.solver, "search", lambda task: UNDECIDED)
    unsolved = start(client, "demon").ask("solution", headers={})
    assert text(unsolved, "#notice").startswith("No win is known")
    address = game.ask("solution", headers={}).headers["location"]
    assert text(client.get(address, params={"step": 1}), "#notice") == "1/3 K♥ to its foundation"
