"""The seen stock in pages and replies. tests/engine/test_stock.py holds its marks to the rules."""

import pytest

from app.engine.catalogue import GAMES
from app.web.play import table
from tests.engine.shapes import ending_of
from tests.support.pages import HTMX, select, step, text
from tests.support.playing import start, start_daily

pytestmark = pytest.mark.site(shared=True)

LINK = "/deal/danish-canfield/1"


def switch(client, is_open, back=LINK, **more):
    form = {"is_open": is_open, "back": back}
    return client.post("/seen-stock", data=form, follow_redirects=True, **more)


def names(reply, selector="button.tile"):
    return [tile.attributes["aria-label"] for tile in select(reply, selector)]


def note(reply, card):
    (tile,) = select(reply, f".tile[aria-label^='{card}']")
    return text(reply, f"#{tile.attributes['aria-describedby']}")


def test_it_opens_on_a_link_with_no_player_and_stays_open_until_it_is_closed(client):
    opened = switch(client, "true")
    assert (opened.url.path, len(select(opened, ".tile"))) == (LINK, 31)
    assert not client.get("/api/v1/me").json().get("name")
    last = select(opened, "button.tile")[-1].attributes
    assert (last["aria-label"], last["form"]) == ("not seen, Draw 9 times", "play")
    drawn = client.post(LINK, data={"action": last["value"]}, follow_redirects=True)
    assert (step(drawn), names(drawn, ".top")) == (1, ["2 of clubs, fits, on top of the waste"])
    assert select(drawn, "#stock-switch")[0].attributes["value"] == "false"
    assert switch(client, "false", headers=HTMX).status_code == 204
    assert not select(client.get(drawn.url), "#seen-stock")


def test_it_leads_back_only_to_this_site(client):
    reply = client.post("/seen-stock", data={"is_open": "true", "back": "//example.com"})
    assert reply.headers["location"] == "/"


def test_closed_it_is_neither_worked_out_nor_sent(client, monkeypatch):
    monkeypatch.delattr(table, "seen_stock")
    game = start(client)
    for reply in client.get(LINK), game.click("draw:3"), client.get(game.page):
        assert not select(reply, "#seen-stock, [href*='stock.seen'], [src*='stock/']")


def test_it_tells_what_comes_up_now_and_once_a_card_is_played(client):
    piles = {"s": "JS JC QS KD TC QD", "w": "9H JD QC", "r1": "JH"}
    tableau = {"t1": "KS QH", "t2": "KC", "t3": "KH", "t4": "TH"}
    game = start(client, layout=ending_of(GAMES["danish-canfield"], **piles, **tableau))
    assert select(switch(client, "true", headers=HTMX), "#seen-stock")
    reply = game.play("draw:2").click("undo")
    assert names(reply, ".tile:not(.dim)") == [
        "queen of clubs, fits, on top of the waste",
        "king of diamonds, Draw once",
        "jack of spades, fits, Draw 2 times",
    ]
    assert note(reply, "9 of hearts") == "Draws do not bring up the 9♥ now."
    assert note(reply, "jack of spades").startswith("Draw 2 times. After the J♠, you can reach")
    assert note(reply, "jack of spades").endswith("All the others come up.")
    assert select(reply, ".tile")[-1].attributes["data-then"][0] == "2"
    assert text(reply, ".seen-key").startswith("After the Q♣, you can reach and play")


def test_a_card_in_the_waste_says_that_it_takes_a_redeal(client):
    game = start(client, "glenwood").play("r1-f", "draw:2")
    reply = switch(client, "true", game.page)
    (buried,) = select(reply, "button.dim")
    assert (buried.attributes["value"], buried.attributes["data-redeals"]) == ("draw:36", "1")
    assert text(reply, ".seen-key") == "Tap a bright card to draw to it. Gold ones fit."
    assert text(reply, ".seen-note").startswith("That takes a redeal.")
    assert text(reply, ".seen .visually-hidden") == "34 cards have not been seen."


def test_a_hint_to_draw_marks_the_card_that_it_leads_to(client):
    piles = {"s": "QC KD KH KS QD QH", "t1": "KC"}
    game = start(client, layout=ending_of(GAMES["danish-canfield"], **piles))
    switch(client, "true", headers=HTMX)
    hinted = game.play("draw:2", "undo").ask("hint")
    (tile,) = select(hinted, ".hinted")
    assert tile.attributes["aria-label"].endswith(text(hinted, ".plan li"))
    lesson = client.post("/learn/glenwood/hint?lesson=7", data={"step": 0})
    assert names(lesson, ".hinted") == ["7 of hearts, fits, Draw 5 times"]


def test_it_is_there_under_seal_and_is_not_help(client):
    game = start_daily(client, "danish-canfield")
    switch(client, "true", game.page)
    assert len(select(game.click("draw:2"), ".tile b")) == 9
    assert game.state["seed"] is None
    assert [each["helped"] for each in client.get("/me/data").json()["games"]] == [False]


def test_every_game_has_a_tile_for_each_card_and_each_tile_draws_to_its_card(client):
    switch(client, "true", headers=HTMX)
    for name in GAMES:
        game = start(client, name)
        if "draw" not in game.state["legal"]:
            game.play("r1-f")
        reply = game.play("draw:3").click("undo")
        size = len(f"{game.state['piles']['s']} {game.state['piles']['w']}".split())
        assert len(select(reply, ".tile")) == size
        tile = select(reply, "button.tile[value]:has(b)")[-1]
        (top,) = select(game.click(tile.attributes["value"]), ".top")
        assert top.id == tile.id
