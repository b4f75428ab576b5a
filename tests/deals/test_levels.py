"""Deals by level, the daily's week, `collect` and par, through the API."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from sqlalchemy import select

from app.deals import deals
from app.engine.actions import read_line
from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal
from app.engine.layout import write_layout
from app.play import games, positions
from app.solver.fair import play_fairly
from app.solver.rating.levels import bands_of, rate
from app.solver.solve import solve
from app.solver.tasks import ProvenDeal
from app.store.tables import actions, contests
from tests.engine.test_safety import CHAIN
from tests.support.clients import DANISH, act, read_game
from tests.support.playing import append, start


def new_deal(client, **body):
    return client.post("/api/v1/games", json={"game": DANISH, **body})


def test_a_level_stays_with_the_seed(site, client):
    assert new_deal(client).json()["level"] is None
    easy = new_deal(client, level=" Easy ").json()
    assert (easy["level"], easy["proven"]) == ("easy", True)
    assert new_deal(site.client(), seed=easy["seed"]).json()["level"] == "easy"
    assert new_deal(client, seed=easy["seed"], rules=["short-packet"]).json()["level"] is None


@pytest.mark.site(shared=True)
@pytest.mark.parametrize(
    "body",
    [
        {"level": "easy", "seed": "1"},
        {"level": "easy", "layout": write_layout(deal(GAMES[DANISH], "1").piles)},
        {"level": "easy", "winnable": False},
        {"level": "impossible"},
        {"level": "hard", "game": "storehouse"},
    ],
)
def test_a_level_that_cannot_be_meant_is_refused(client, body):
    reply = new_deal(client, **body)
    assert reply.status_code == 422
    assert "level" in reply.json()["error"]["message"]


def test_players_who_ask_at_once_each_get_a_deal_of_their_level(site):
    clients = [site.client() for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        states = list(threads.map(lambda one: new_deal(one, level="easy").json(), clients))
    assert [state["level"] for state in states] == ["easy"] * 3
    assert len({state["seed"] for state in states}) == 3


def test_with_no_solver_nobody_is_given_anothers_deal(site, client):
    first = new_deal(client, level="easy").json()
    site.solver.is_busy = True
    other = new_deal(site.client(), level="easy").json()
    assert (other["seed"] == first["seed"], other["level"], other["proven"]) == (False, None, False)


def test_a_real_search_gives_a_deal_of_its_band_that_the_fair_player_wins(site, client):
    site.solver.search = lambda task: task.run()
    state = new_deal(client, level="easy").json()
    opening = deal(GAMES[DANISH], state["seed"])
    fewest, most = bands_of(opening.rules)[state["level"]]
    assert (state["level"], fewest <= rate(opening).wins <= most) == ("easy", True)
    assert play_fairly(opening).is_won


def test_the_daily_is_easy_to_wednesday_medium_to_saturday_and_hard_on_sunday(site, client):
    week = select(contests.c.level).where(
        contests.c.game == DANISH, contests.c.day.between(date(2027, 1, 15), date(2027, 1, 21))
    )
    with site.db.read() as tx:
        from_friday = tx.scalars(week.order_by(contests.c.day)).all()
    assert from_friday == ["medium", "medium", "hard", "easy", "easy", "easy", "medium"]
    assert client.post(f"/api/v1/daily/{DANISH}").json()["level"] == "medium"


def test_collect_is_logged_with_its_moves_and_is_safe_to_send_twice(site, client):
    state = new_deal(client, layout=CHAIN).json()
    collected = act(client, state, "collect").json()
    assert (state["can_collect"], collected["can_collect"], collected["step"]) == (True, False, 1)
    assert act(client, state, "collect").json() == collected
    assert act(client, collected, "collect").status_code == 422
    with site.db.read() as tx:
        assert tx.scalars(select(actions.c.action)).all() == ["collect r1-f t1-f r1-f t2-f"]
    positions.forget_all()
    assert read_game(client, state) == collected
    assert act(client, collected, "undo").json()["piles"] == state["piles"]


def test_a_win_that_beats_par_sets_it_for_the_next_player(site):
    rules = GAMES["glenwood"]
    found = solve(deal(rules, "3"), seconds=60)
    with site.db.write() as tx:
        deals.keep(tx, ProvenDeal(rules, "3", found.line * 2), dealt_at=site.now)
    pars = []
    for client in site.client(), site.client():
        game = start(client, "glenwood", seed="3")
        append(site, game, map(str, found.line))
        with site.db.read() as tx:
            pars.append(games.find(tx, game.id, site.now))
    assert [record.par for record in pars] == [2 * len(found.line), pars[0].moves]


def test_only_a_shorter_win_of_the_same_deal_replaces_a_proof(site):
    rules, known = GAMES["glenwood"], read_line("r1-f draw")
    others = [(rules, "2"), (GAMES["duke"], "1"), (read_rules("glenwood", ["partial-runs"]), "1")]
    with site.db.write() as tx:
        for each in (rules, "1"), *others:
            deals.keep(tx, ProvenDeal(*each, known), dealt_at=site.now)
        for line, length_before in ("r2-f draw draw", 2), ("r3-f", 2), ("r4-f", 1):
            assert deals.keep_if_shorter(tx, rules, "1", read_line(line)) == length_before
        assert deals.winning_line(tx, rules, "1") == read_line("r3-f")
        assert [deals.winning_line(tx, *each) for each in others] == [known] * 3


def test_a_new_seed_has_ten_characters_that_are_not_mistaken_for_others():
    seeds = [deals.random_seed() for _ in range(200)]
    assert re.fullmatch("([a-hjkmnp-z2-9]{10} ){200}", " ".join(seeds) + " ")
    assert len(set(seeds)) == 200
