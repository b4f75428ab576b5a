"""Making a challenge, entering it, and how its entries rank."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.clock import DAY
from app.contests import attempts
from app.engine.actions import read_action
from app.hosting import pruning
from app.people import limits
from app.play import games
from tests.support.challenges import Challenge, fresh, from_game, proven_game
from tests.support.pages import select, text
from tests.support.playing import (
    NEARLY_WON,
    error,
    message,
    named,
    secret_seed,
    start,
    start_daily,
    stored,
    win,
)

BASE = "r1-f"
FIGURES = "name", "score", "moves", "seconds"


@pytest.fixture
def ada(site):
    return named(site, "Ada")


@pytest.fixture
def bo(site):
    return named(site, "Bo")


def test_a_result_as_it_stood_is_the_first_entry_and_is_final(site, ada):
    game, other = proven_game(ada).play("restart"), start(ada).play("draw")
    site.now += 7000
    game.play(BASE)
    site.now += 5000
    game.play("draw", "restart")
    challenge = from_game(site, game)
    assert challenge.made == {
        "id": challenge.id,
        "url": site.url + challenge.page,
        "game": "glenwood",
        "rules": [],
        "level": None,
        **dict.fromkeys(["title", "closes_at", "winner", "computer"]),
        "entries": [
            {"rank": 1, "name": "Ada", "score": 1, "moves": 1, "seconds": 7, "helped": False}
        ],
    }
    assert other.reload()["challenge"] is None
    win(site, game)
    assert from_game(site, game).made == challenge.made
    resumed = challenge.attempt(ada).state
    assert (resumed["id"], resumed["challenge"]) == (game.id, challenge.id)
    assert resumed["seed"] == secret_seed(site, game)


def test_a_friend_gets_the_same_cards_once_and_ranks_as_on_a_daily(site, ada, bo):
    first = proven_game(ada)
    opening = first.state["piles"]
    challenge = from_game(site, first.play(BASE))
    game = challenge.attempt(bo)
    assert (game.state["piles"], game.state["daily"]) == (opening, None)
    assert challenge.entries("name") == [("Ada",)]
    win(site, game)
    assert game.state["seed"] == first.state["seed"]
    assert bo.get(f"/replay/{first.id}").status_code == 200
    assert challenge.attempt(bo).id == game.id
    assert challenge.entries(*FIGURES) == [("Bo", 52, game.state["step"], 0), ("Ada", 1, 1, 0)]


def test_a_fresh_deal_is_sealed_to_its_maker_too(site, ada):
    challenge = fresh(site, ada, "danish-canfield", level="hard")
    assert (challenge.made["level"], challenge.made["entries"]) == ("hard", [])
    state = challenge.attempt(ada).state
    assert (state["seed"], state["level"], state["challenge"]) == (None, "hard", challenge.id)
    with_rules = fresh(site, ada, "canfield", rules=["partial-runs"])
    assert with_rules.attempt(ada).state["rules"] == with_rules.made["rules"] == ["partial-runs"]
    with_rules.resign(ada)
    rematch = ada.post(f"{with_rules.api}/rematch").json()
    assert (rematch["game"], rematch["rules"]) == ("canfield", ["partial-runs"])


def test_after_giving_up_the_game_goes_on_unranked_and_unsealed(site, ada):
    challenge = fresh(site, ada)
    assert error(ada.post(f"{challenge.api}/resign")) == (404, "not_found")
    game = challenge.attempt(ada).play(BASE, "undo")
    assert ada.post(f"{challenge.page}/resign").headers["location"] == challenge.page
    sealed = game.state
    assert game.reload() == sealed | {"seed": secret_seed(site, game)}
    assert game.analyse().status_code == 200
    win(site, game)
    assert challenge.resign(ada).state["status"] == "won"
    assert challenge.entries("score", "helped") == [(1, False)]
    (downloaded,) = ada.get("/me/data").json()["challenges"]
    assert downloaded["entry"]["final_at"] == "2027-01-15T12:00:01.000+00:00"


def test_a_move_that_was_on_its_way_when_its_player_gave_up_does_not_count(site, ada):
    challenge = fresh(site, ada)
    game = challenge.attempt(ada)
    with site.db.write() as tx:
        as_it_was_read = games.load(tx, game.id, 1, site.now)
        attempts.make_final(tx, game.id, site.now)
        attempts.submit(tx, as_it_was_read, 0, read_action(BASE), site.now)
    assert (game.reload()["score"], challenge.entries()) == (1, [])


def test_a_finished_attempt_at_another_contest_can_become_a_challenge(site, ada, bo):
    daily = start_daily(ada).play(BASE)
    site.go_to("2027-01-16T12:00Z")
    challenge = from_game(site, daily)
    assert daily.reload()["daily"] == "2027-01-15"
    assert challenge.entries() == [("Ada", False)]

    attempt = challenge.attempt(bo)
    win(site, attempt)
    passed_on = from_game(site, attempt)
    assert (passed_on.entries(), attempt.reload()["challenge"]) == ([("Bo", False)], challenge.id)
    assert len(bo.get("/me/data").json()["games"]) == 1
    for page in "/", "/stats", "/daily/glenwood", "/daily/glenwood/archive":
        assert ada.get(page).status_code == 200


def test_what_cannot_be_a_challenge_is_refused_and_nothing_is_stored(site, ada):
    own, layout, daily = start(ada), start(ada, **NEARLY_WON), start_daily(ada)
    attempt, others = fresh(site, ada).attempt(ada), start(site.client())
    before = stored(site)
    for body, expected in [
        ({"game_id": layout.id}, 422),
        ({"game_id": daily.id}, 403),
        ({"game_id": attempt.id}, 403),
        ({"game_id": others.id}, 404),
        ({"game_id": "\0"}, 404),
        ({"game_id": own.id, "level": "easy"}, 422),
        ({"game_id": own.id, "game": "glenwood"}, 422),
        ({"game_id": own.id, "rules": ["partial-runs"]}, 422),
        ({"game": "klondike"}, 422),
        ({"game": "glenwood", "level": "fiendish"}, 422),
        ({}, 422),
    ]:
        assert error(ada.post("/api/v1/challenges", json=body))[0] == expected, body
    for unknown in "0" * 32, "1", "%00":
        assert error(site.client().post(f"/api/v1/challenges/{unknown}/attempt"))[0] == 404
    assert stored(site) == before


def test_helped_entries_rank_below_all_others(site, ada, bo):
    game = proven_game(ada)
    game.analyse()
    win(site, game)
    challenge = from_game(site, game)
    challenge.attempt(bo).play(BASE)
    assert challenge.entries() == [("Bo", False), ("Ada", True)]
    names = select(bo.get(f"{challenge.page}/board"), "tbody th")
    assert [name.text() for name in names] == ["Bo (you)", "Ada helped"]


def test_a_second_game_of_a_deal_is_helped_and_the_first_is_not(site, ada):
    first = proven_game(ada).play(BASE)
    site.now += 1000
    second = start(ada, "glenwood", seed=first.state["seed"]).play(BASE)
    assert from_game(site, second).entries() == [("Ada", True)]
    assert from_game(site, first).entries() == [("Ada", False)]


def test_help_with_a_past_daily_leaves_its_board_alone(site, ada, bo):
    game = start_daily(ada).play(BASE)
    site.now += 1000
    start_daily(bo).play(BASE)
    site.go_to("2027-01-16T12:00Z")
    game.analyse()
    entries = ada.get("/api/v1/daily/glenwood/2027-01-15/leaderboard").json()["entries"]
    assert [entry["name"] for entry in entries] == ["Ada", "Bo"]


def test_a_deleted_challenger_leaves_the_challenge_to_the_others(site, ada, bo):
    challenge = from_game(site, proven_game(ada).play(BASE))
    challenge.attempt(bo).play(BASE)
    ada.post("/me/delete")
    assert challenge.entries() == [("Bo", False)]
    for page in challenge.page, "/challenges":
        assert "Ada" not in bo.get(page).raise_for_status().text
    page = site.client().get(challenge.page)
    assert text(page, "h1") == "Challenge"
    assert text(page, "title") == "A challenge in Glenwood · Kabale"


def test_the_download_has_challenges_made_and_entered(site, ada, bo):
    made, entered = fresh(site, ada), fresh(site, bo)
    game = entered.attempt(ada).play(BASE)
    data = ada.get("/me/data").json()
    entry = {"game_id": game.id, "score": 1, "moves": 1, "milliseconds": 0, "helped": False}
    deal = {"game": "glenwood", "rules": [], "title": None, "closes_at": None}
    assert data["challenges"] == [
        {"id": made.id, **deal, "made_by_you": True, "entry": None},
        {"id": entered.id, **deal, "made_by_you": False, "entry": entry | {"final_at": None}},
    ]
    assert [game["challenge"] for game in data["games"]] == [entered.id]


def test_pruning_spares_entries_and_the_proof_of_their_deal(site, ada, bo):
    challenge, unplayed = from_game(site, proven_game(ada).play(BASE)), fresh(site, ada)
    challenge.attempt(bo).play(BASE)
    pruning.prune(site.db, idle_since=site.now + DAY)
    assert challenge.entries("name") == [("Ada",), ("Bo",)]
    assert unplayed.attempt(bo).state["proven"]


def test_everyone_who_asks_for_a_rematch_gets_the_same_one(site, ada, bo):
    challenge = fresh(site, ada, level="hard")
    assert error(ada.post(f"{challenge.api}/rematch")) == (403, "sealed")
    for client in ada, bo:
        challenge.attempt(client)
        challenge.resign(client)
    replies = at_once(lambda client: client.post(f"{challenge.api}/rematch"), [ada, bo])
    (rematch,) = {Challenge(site, reply).id for reply in replies}
    assert (rematch != challenge.id, replies[0].json()["level"]) == (True, "hard")
    searches = site.solver.searches
    again = bo.post(f"{challenge.page}/rematch").headers["location"]
    assert (again, site.solver.searches) == (f"/challenge/{rematch}", searches)


def at_once(task, clients):
    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(task, clients))


def test_making_challenges_is_rate_limited(site, ada, monkeypatch):
    monkeypatch.setitem(limits.ALLOWANCE, limits.Limit.CHALLENGES, 1)
    game, other = start(ada), start(ada)
    made = from_game(site, game)
    for body in {"game": "glenwood"}, {"game_id": other.id}:
        refused = ada.post("/api/v1/challenges", json=body)
        assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
        assert "too often" in message(refused)
    assert (from_game(site, game).id, site.solver.searches) == (made.id, 0)


def test_a_link_works_in_capitals(site, ada):
    challenge = from_game(site, start(ada))
    assert ada.get(f"/api/v1/challenges/{challenge.id.upper()}").json()["id"] == challenge.id
