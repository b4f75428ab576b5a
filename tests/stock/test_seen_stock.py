"""The seen stock in pages and replies. tests/engine/test_stock.py holds its marks to the rules."""

import pytest

from app.engine.catalogue import GAMES
from app.web.play import table
from tests.engine.shapes import ending_of
from tests.support.forms import form_on
from tests.support.pages import HTMX, select, step, text, values
from tests.support.playing import start, start_daily
from tests.support.records import ending_with

pytestmark = pytest.mark.site(shared=True)

LINK = "/deal/danish-canfield/1"
TALON = {"s": "JS JC QS KD TC QD", "w": "9H JD QC", "r1": "JH"}
FULL = {"t1": "KS QH", "t2": "KC", "t3": "KH", "t4": "TH"}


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
    assert select(opened, ".shows-stock:has(#stock-switch[aria-expanded=true])")
    assert len(select(opened, "[src$='stock/seen.js'], [href*='stock.seen']")) == 2
    assert form_on(opened, "#switch-stock").fields == {"back": LINK}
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
        assert not select(reply, "#seen-stock, .shows-stock, [href*='stock.seen'], [src*='stock/']")


def test_it_tells_what_comes_up_now_and_once_a_card_is_played(client):
    game = start(client, layout=ending_with(**TALON, **FULL))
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
    assert values(reply, "data-then") == ["220221122", "222220222", "222221220"]
    assert text(reply, ".seen-key").startswith("After the Q♣, you can reach and play J♦ J♠ Q♦ 9♥")
    assert [tile.text() for tile in select(reply, ".tile.suit-C")] == ["Q", "10", "J"]
    assert names(reply, ".tile:not([aria-disabled])") == names(reply, ".tile:not(.dim)")
    assert names(reply, ".tile[aria-disabled]")[0] == "9 of hearts, fits, does not come up"
    assert values(reply, "data-as-of") == ["2"]
    assert not select(reply, ".in-ones, .seen .visually-hidden")


def test_the_cards_that_would_come_up_are_put_in_words_for_one_that_plays(client):
    game = start(client, "canfield", layout=ending_with(**TALON, **FULL))
    switch(client, "true", headers=HTMX)
    unseen = client.get(game.page)
    assert [tile.attributes["class"] for tile in select(unseen, "i.tile")] == ["tile dim"] * 4
    reply = game.play("draw:2").click("undo")
    assert note(reply, "jack of spades") == (
        "Draw 2 times. After the J♠, you can reach and play J♣ Q♣ These come up: J♣ Q♣ K♦"
    )
    assert note(reply, "king of diamonds").endswith("you can reach and play 10♣ J♠ Q♣ Q♠")


def test_with_a_space_any_card_plays_but_no_unseen_card_is_listed(client):
    game = start(client, layout=ending_with(w="QS KS", t1="JS"))
    assert note(switch(client, "true", game.page), "king of spades").endswith("others come up.")
    game = start(client, "canfield", layout=ending_with(s="JS QS KS", w="KH"))
    assert text(client.get(game.page), ".seen-key") == "After the K♥, no seen card plays."


@pytest.mark.parametrize(
    ("piles", "key"),
    [
        ({"t1": "KS"}, "The stock and the waste are both empty."),
        ({"s": "KS"}, "The cards show here once you have seen them."),
        (
            {"w": "QS KS", "t1": "JS"},
            "Tap a bright card to draw to it. A space takes any."
            " Hold one to see what follows it.Point at one to see what follows it.",
        ),
        ({"w": "KS KH", "t1": "QS"}, "After the K♥, no seen card plays. All the others come up."),
    ],
)
def test_the_key_says_what_is_of_use_now(client, piles, key):
    game = start(client, layout=ending_with(**piles))
    assert text(switch(client, "true", game.page), ".seen-key") == key


def test_a_card_in_the_waste_says_that_it_takes_a_redeal(client):
    game = start(client, "glenwood").play("r1-f", "draw:2")
    reply = switch(client, "true", game.page)
    (buried,) = select(reply, "button.dim")
    assert (buried.attributes["value"], buried.attributes["data-redeals"]) == ("draw:36", "1")
    assert text(reply, ".seen-key") == "Tap a bright card to draw to it. Gold ones fit."
    assert text(reply, ".seen-note").startswith("That takes a redeal.")
    assert len(select(reply, ".in-ones i.tile:not(.dim)")) == 34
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
