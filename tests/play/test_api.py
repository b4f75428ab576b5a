"""The JSON API for games, call by call."""

import pytest

from app.engine.catalogue import GAMES
from tests.support.playing import NEARLY_WON, append, error, message, start
from tests.support.records import POSITIONS, layout_with, recorded_games, records

pytestmark = pytest.mark.site(shared=True)


def test_a_seed_gives_its_opening_with_the_hidden_cards_masked(client):
    reply = client.post("/api/v1/games", json={"game": "danish-canfield", "seed": "1"})
    state = reply.json()
    opening = next(
        record["layout"]
        for record in records("openings.jsonl")
        if (record["game"], record["seed"]) == ("danish-canfield", "1")
    )
    assert reply.status_code == 201
    assert client.get(f"/api/v1/games/{state['id']}").json() == state
    assert "draw" in state.pop("legal")
    assert state == {
        "id": state["id"],
        "game": "danish-canfield",
        "rules": [],
        "seed": "1",
        "daily": None,
        "challenge": None,
        "proven": False,
        "step": 0,
        "piles": {**opening, "s": " ".join(["??"] * 28), "r1": "?? " * 12 + opening["r1"][-2:]},
        "can_finish": False,
        "can_collect": False,
        "stock_seen": " ".join(["??"] * 28),
        "level": None,
        "score": 4,
        "money": None,
        "status": "playing",
        "redeals_left": None,
    }


# The engine's tests replay every game. These differ in what the API has to carry.
@pytest.mark.parametrize("name", ["danish-canfield", "glenwood", "eagle-wing", "demon"])
def test_a_recorded_game_is_won_with_the_same_legal_moves_all_along(site, client, name):
    won = [r for r in recorded_games() if r["game"] == name and r["won"]]
    record = min(won, key=lambda record: len(record["steps"]))
    game = start(client, name, layout=record["layout"], rules=record["rules"])
    *steps, last = record["steps"]
    for first in range(0, len(steps), 20):
        assert sorted(game.state["legal"]) == sorted(steps[first]["legal"].split())
        game.play(steps[first]["move"])
        append(site, game, [step["move"] for step in steps[first + 1 : first + 20]])
    game.play(last["move"])
    assert (game.state["status"], game.state["seed"]) == ("won", None)
    assert game.state["score"] == 52 * GAMES[name].decks


def test_a_layout_may_have_used_redeals(client):
    game = start(client, "storehouse", layout=layout_with(fC="2C"), redeals_used=1)
    assert game.state["redeals_left"] == 1


def test_names_seeds_and_moves_are_read_as_typed(client):
    game = start(client, " Danish Canfield ", seed=" AbC ", rules=["SHORT-PACKET ", "Partial-Runs"])
    state = game.play(" Draw ").state
    assert (state["game"], state["seed"], state["step"]) == ("danish-canfield", "abc", 1)
    assert state["rules"] == ["partial-runs", "short-packet"]


def test_a_seed_may_be_a_whole_number(client):
    assert start(client, seed=1).state["piles"] == start(client, seed="1").state["piles"]


def test_null_is_the_same_as_leaving_a_field_out(client):
    nulls = dict.fromkeys(["rules", "layout", "redeals_used", "winnable"])
    assert start(client, seed="1", **nulls).state["piles"] == start(client).state["piles"]


def test_json_needs_no_content_type_but_a_wrong_one_is_pointed_out(client):
    body = '{"game": "glenwood", "seed": "1"}'
    assert client.post("/api/v1/games", content=body).status_code == 201

    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = client.post("/api/v1/games", content=body, headers=as_curl_sends_it)
    assert "sent as application/json" in message(reply)


def test_every_accepted_action_raises_the_step_by_one(client):
    game = start(client)
    opening, drawn = game.state["piles"], game.play("draw").state["piles"]
    for step, (action, piles) in enumerate(
        [("undo", opening), ("redo", drawn), ("restart", opening)], start=2
    ):
        game.play(action)
        assert (game.state["step"], game.state["piles"]) == (step, piles)


def test_finish_wins_in_one_step(client):
    game = start(client, **NEARLY_WON)
    assert game.state["can_finish"]
    state = game.play("finish").state
    assert (state["status"], state["step"], state["legal"]) == ("won", 1, [])
    assert not state["can_finish"]


def test_a_stuck_game_still_takes_actions(client):
    game = start(client, **POSITIONS["shuttle"]).play("draw")
    assert game.state["status"] == "stuck"
    assert game.play("t1-t2", "draw", "undo", "restart").state["step"] == 5


def test_a_retry_is_applied_once_however_it_is_spelled(client):
    game = start(client).play("draw")
    for spelling in "draw", " DRAW":
        assert game.send(spelling, step=0).json() == game.state
    assert game.reload()["step"] == 1


def test_the_winning_move_can_be_sent_twice(client):
    game = start(client, **NEARLY_WON).play("t1-f", "t2-f")
    assert game.send("t2-f", step=1).json() == game.state
    assert game.state["status"] == "won"
    assert error(game.send("undo")) == (422, "illegal")
    assert message(game.send("seek")) == "This game is already won."


@pytest.mark.parametrize(("step", "action"), [(1, "undo"), (0, "draw"), (3, "draw"), (-1, "draw")])
def test_any_other_step_is_stale(client, step, action):
    game = start(client).play("draw", "draw")
    before, reply = game.state, game.send(action, step=step)
    assert error(reply) == (409, "stale_step")
    assert "step 2" in message(reply)
    assert game.reload() == before


def test_a_game_is_not_found_by_anyone_but_its_player(site, client):
    game = start(client)
    for stranger in site.client(), start(site.client()).client:
        for reply in (
            stranger.get(game.api),
            stranger.post(f"{game.api}/actions", json={"step": 0, "action": "draw"}),
            stranger.post(f"{game.api}/analysis"),
        ):
            assert error(reply) == (404, "not_found")
            assert reply.json() == stranger.get(f"/api/v1/games/{'0' * 20}").json()
    assert game.reload()["step"] == 0


def test_openapi_and_its_page_describe_every_call(client):
    spec = client.get("/api/v1/openapi.json").json()
    assert spec["servers"] == [{"url": "/"}]
    described = spec["paths"]
    calls = {f"{method.upper()} {path}" for path in described for method in described[path]}
    assert calls == {
        "POST /api/v1/games",
        "GET /api/v1/games/{id}",
        "POST /api/v1/games/{id}/actions",
        "POST /api/v1/games/{id}/analysis",
        "POST /api/v1/daily/{game}",
        "GET /api/v1/daily/{game}/{day}/leaderboard",
        "POST /api/v1/games/{id}/review",
        "POST /api/v1/challenges",
        "GET /api/v1/challenges/{id}",
        "POST /api/v1/challenges/{id}/attempt",
        "POST /api/v1/challenges/{id}/resign",
        "POST /api/v1/challenges/{id}/rematch",
        "GET /api/v1/standings/{game}/{month}",
        "POST /api/v1/clubs",
        "POST /api/v1/clubs/join",
        "GET /api/v1/clubs/{id}",
        "POST /api/v1/clubs/{id}/leave",
        "PUT /api/v1/me",
        "POST /api/v1/me/code",
        "POST /api/v1/me/link",
        "POST /api/v1/puzzles",
        "POST /api/v1/me/sign-in",
        "POST /api/v1/me/sign-out",
    }
    page = client.get("/api/docs").text
    assert all(call in page for call in calls)
