"""`seek` and `draw:N` over HTTP: safe to send twice, counted, replayed, and giving nothing away."""

import re
from random import Random

import pytest

from app.engine.actions import read_action
from app.engine.catalogue import GAMES
from app.engine.deal import deal, shuffle
from app.engine.errors import Refusal
from app.engine.game import act, begin
from app.engine.legality import legal_moves
from app.play import logbook, positions
from tests.engine.shapes import name_of
from tests.support.pages import HTMX, face_up, piles, select, step, text
from tests.support.playing import error, message, named, start
from tests.support.records import layout_with

pytestmark = pytest.mark.site(shared=True)

# Its first card that plays is seven draws away.
LINK = "/deal/danish-canfield/1"
BARREN = {
    "game": "glenwood",
    "layout": layout_with("w", fC="AC", t1="9C", t2="9S", t3="5C", t4="5S", r1="KH", s="KD KS"),
}


def log_of(client):
    (game,) = client.get("/me/data").json()["games"]
    return [entry["action"] for entry in game["actions"]]


@pytest.mark.parametrize("action", ["seek", "draw:7"])
def test_sent_twice_it_acts_once_and_one_undo_takes_it_back(client, action):
    game = start(client)
    opening, first, again = game.state, game.send(action), game.send(action)
    assert (again.status_code, again.json()) == (200, first.json())
    assert error(game.send("draw:5")) == (409, "stale_step")
    positions.forget_all()
    assert game.reload() == first.json()
    undone = game.click("undo")
    assert text(undone, "#announcement").startswith("Undo. Draw 7 times.")
    assert (game.state["piles"], log_of(client)) == (opening["piles"], ["draw:7", "undo"])
    assert game.state["stock_seen"].split().count("??") == 28 - 21
    replayed = client.get(f"/replay/{game.id}?step=1")
    assert piles(replayed) == face_up(first.json())
    assert text(replayed, "#notice") == "1/2 Draw 7 times"


def test_a_seek_can_be_a_links_first_move_and_be_sent_twice(site):
    client = named(site, "Ada")
    first, again = (client.post(LINK, data={"action": "seek"}, headers=HTMX) for _ in range(2))
    assert (step(first), step(again), log_of(client)) == (1, 1, ["draw:7"])
    flicked = [card.attributes["class"] for card in select(first, "#turn .card")]
    assert (len(flicked), flicked[-1]) == (
        7,
        select(first, "#pile-w .card")[-1].attributes["class"],
    )
    assert text(first, "#notice") == ""


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_the_table_says_when_a_seek_finds_nothing(client, headers):
    game = start(client, **BARREN)
    reply = game.click("seek", headers)
    assert text(reply, "#notice") == "None of those cards goes home or onto another card."
    assert text(reply, "#announcement") == "Draw 2 times. king of spades. waste: king of diamonds."
    assert bool(select(reply, "main")) == (headers != HTMX)
    assert "The stock is empty" in text(game.click("seek", headers), "#notice")


@pytest.mark.parametrize(
    ("action", "code", "reason"),
    [("draw:0", "unreadable", "from 1 to 100"), ("draw:99", "illegal", "possible is 49.")],
)
def test_a_bad_count_is_named_and_changes_nothing(client, action, code, reason):
    game = start(client, **BARREN)
    before, reply = game.state, game.send(action)
    assert (error(reply), game.reload()) == ((422, code), before)
    assert reason in message(reply)


def test_each_draw_counts_towards_the_limit(client, monkeypatch):
    monkeypatch.setattr(logbook, "MAX_ACTIONS", 20)
    game = start(client).play("draw:10", "undo")
    for action in "draw:10", "redo":
        assert error(game.send(action))[1] == "game_too_long"
    game.play("seek", "draw:2")
    assert error(game.send("draw"))[1] == "game_too_long"


def wander(rules, seed, random):
    """Some actions, of which some are refused, and the cards that none of them turns up."""
    game, actions = begin(deal(rules, seed)), []
    for wanted in None, "seek", "draw:2", "undo", None, "draw:0", "seek", "draw:100":
        action = wanted or str(random.choice(legal_moves(game.position)))
        try:
            after = act(game, read_action(action))
        except Refusal:
            after = game
        # A part of the stock is left unseen, so that there is something to give away.
        if len(set(after.position["s"]) - after.seen) > 3:
            game, actions = after, [*actions, action]
    return seed, game, actions, sorted(set(rules.cards) - game.seen)


def replies_to(site, rules, seed, actions):
    client = named(site, "Ada")
    client.post("/seen-stock", data={"is_open": "true"})
    game, replies = start(client, rules.name, seed=seed), []
    for action in actions:
        replies += game.click(action).text, str(game.state)
    replies.append(select(client.get(game.page), "main")[0].html)
    of_the_visit = r'(name="(ticket|shown_to)" value|data-(shown-to|marks))="[^"]*"'
    return [re.sub(of_the_visit, "", reply.replace(game.id, "ID")) for reply in replies]


# One game for each way of drawing, with one deck and with two.
KINDS = {(r.decks, r.draw_size, r.redeals is None, r.carry_over): r for r in GAMES.values()}


@pytest.mark.parametrize("rules", KINDS.values(), ids=name_of)
def test_no_reply_or_refusal_depends_on_a_card_that_stays_unseen(site, rules, monkeypatch):
    random = Random(rules.name)
    walks = (wander(rules, seed, random) for seed in "123456789")
    seed, game, actions, unseen = next(walk for walk in walks if "seek" in walk[2])
    sent = replies_to(site, rules, seed, actions)
    stand_in = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    monkeypatch.setattr(
        "app.engine.deal.shuffle",
        lambda cards, seed: [stand_in.get(card, card) for card in shuffle(cards, seed)],
    )
    assert deal(rules, seed).faces() != game.opening.faces()
    assert replies_to(site, rules, seed, actions) == sent


@pytest.mark.parametrize("stock", ["KD KS 2C", "2C KD KS"])
def test_near_the_limit_a_seek_is_refused_wherever_the_unseen_card_lies(client, monkeypatch, stock):
    monkeypatch.setattr(logbook, "MAX_ACTIONS", 2)
    table = {"fC": "AC", "t1": "9C", "t2": "9S", "t3": "5C", "t4": "5S", "r1": "KH"}
    game = start(client, "glenwood", layout=layout_with("w", s=stock, **table))
    assert error(game.send("seek"))[1] == "game_too_long"
    assert "as a new game" not in game.click("seek").text
