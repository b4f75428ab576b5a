"""Two processes on one database: as workers on SQLite, and as replicas on PostgreSQL."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from threading import Barrier
from typing import NamedTuple

import httpx
import pytest
from sqlalchemy import select

from app.clock import system_clock
from app.daily.schedule import is_today_ready
from app.engine.actions import read_action
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import act as act_locally
from app.engine.game import begin
from app.engine.layout import write_layout
from app.engine.view import view
from app.store import tables
from app.store.database import Database
from app.store.urls import read_url
from tests.support import prepared
from tests.support.clients import DANISH, act, browser, read_game, start_game
from tests.support.cookies import token_of
from tests.support.me import name_of, new_code
from tests.support.servers import serving, wait_for

FIRST_DAILY = select(tables.contests.c.id).filter_by(game=DANISH).order_by("day")
ROUNDS = 3


class Pair(NamedTuple):
    # Twenty, connected to the two processes by turns.
    clients: list
    db: Database


@contextmanager
def two_processes_on(url, folder):
    prepared.fill_for_today(url)
    with closing(Database(read_url(url))) as db, ExitStack() as stack:
        # They start together, so they also race to pick one of today's deals.
        with db.write() as tx:
            tx.execute(tables.contests.delete().filter_by(id=tx.scalar(FIRST_DAILY)))
        env = {"KABALE_RATE_LIMIT": "off", "KABALE_DATABASE_URL": url}
        servers = at_once(stack.enter_context, [serving(folder, env) for _ in range(2)])
        wait_for(lambda: is_today_ready(db, system_clock()), "today's deals")
        yield Pair([stack.enter_context(browser(server)) for server in servers * 10], db)


@pytest.fixture(scope="module")
def pair_on_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with two_processes_on(f"sqlite:///{folder}/kabale.db", folder) as running:
        yield running


@pytest.fixture(scope="module")
def pair(postgres_server, tmp_path_factory):
    """SQLite takes one writer at a time, so only on PostgreSQL can two writes meet midway."""
    with two_processes_on(
        postgres_server.new_database(), tmp_path_factory.mktemp("data")
    ) as running:
        yield running


@pytest.fixture(params=["pair_on_sqlite", "pair"], ids=["sqlite", "postgresql"])
def each_pair(request):
    return request.getfixturevalue(request.param)


def at_once(task, *arguments):
    together = Barrier(len(arguments[0]))

    def run(*own):
        together.wait()
        return task(*own)

    with ThreadPoolExecutor(together.parties) as pool:
        return list(pool.map(run, *arguments))


def test_of_clients_racing_on_one_game_one_wins_each_step(each_pair):
    clients, chance = each_pair.clients[:4], random.Random(1)
    state, expected = start_game(clients[0]), begin(deal(GAMES[DANISH], "1"))
    for client in clients:
        client.cookies = clients[0].cookies

    for _ in range(8):
        # All different, since the same action twice would count as a retry.
        possible = [*state["legal"], "restart", *["undo"] * bool(expected.past)]
        actions = chance.sample(possible, min(len(possible), len(clients)))
        replies = at_once(act, clients[: len(actions)], [state] * len(actions), actions)

        statuses = [reply.status_code for reply in replies]
        assert sorted(statuses) == [200] + [409] * (len(actions) - 1)
        refusals = [reply.json()["error"]["code"] for reply in replies if reply.is_error]
        assert set(refusals) == {"stale_step"}
        state = replies[statuses.index(200)].json()
        expected = act_locally(expected, read_action(actions[statuses.index(200)]))
        assert (state["step"], state["piles"]) == (
            expected.step,
            write_layout(view(expected).piles),
        )
        assert [read_game(client, state) for client in clients[:2]] == [state, state]


def test_twenty_first_requests_give_one_deal_and_one_attempt_a_player(each_pair):
    pair = each_pair
    for client in pair.clients:
        client.cookies.clear()
    # Four players press Start on three devices each, and eight newcomers on one.
    for first in range(0, 12, 3):
        pair.clients[first].put("/api/v1/me", json={"name": "Known"}).raise_for_status()
        for other in pair.clients[first + 1 : first + 3]:
            other.cookies = pair.clients[first].cookies

    replies = at_once(lambda client: client.post(f"/api/v1/daily/{DANISH}"), pair.clients)

    assert [reply.status_code for reply in replies] == [200] * 20
    games = {(token_of(c), r.json()["id"]) for c, r in zip(pair.clients, replies, strict=True)}
    assert len(games) == 12
    with pair.db.read() as tx:
        attempted = select(tables.games.c.seed).join(tables.attempts)
        seeds = tx.scalars(attempted.where(tables.games.c.game == DANISH)).all()
    assert (len(seeds), len(set(seeds))) == (12, 1)


def newcomers(pair, count):
    for client in pair.clients[:count]:
        client.cookies.clear()
    return pair.clients[:count]


def second_tab(pair, client):
    """The same browser, connected to the other process."""
    tab = pair.clients[-1 - pair.clients.index(client)]
    tab.cookies = {"kabale": token_of(client)}
    return tab


def merge(client, code):
    return client.post("/api/v1/me/sign-in", json={"code": code, "merge": True})


def together(*requests):
    return at_once(lambda request: request(), requests)


def game_ids(client):
    return {game["id"] for game in client.get("/me/data").json()["games"]}


WRITES = {
    "game": ("POST", "/api/v1/games", {"game": DANISH, "seed": "1"}),
    "daily": ("POST", "/api/v1/daily/glenwood", None),
    "name": ("PUT", "/api/v1/me", {"name": "Ada"}),
    "code": ("POST", "/api/v1/me/code", None),
}


def write(client, kind):
    method, path, body = WRITES[kind]
    return client.request(method, path, json=body)


@pytest.mark.parametrize("kind", WRITES)
def test_what_a_device_is_answered_while_it_merges_is_kept(pair, kind):
    for _ in range(ROUNDS):
        phone, laptop = newcomers(pair, 2)
        start_game(phone)
        tab, code = second_tab(pair, phone), new_code(laptop)
        merged, written = together(partial(merge, phone, code), partial(write, tab, kind))

        answer = written.raise_for_status().json()
        assert (merged.status_code, token_of(tab)) == (200, token_of(phone))
        if kind == "name":
            assert name_of(laptop) == "Ada"
        elif kind != "code":
            assert answer["id"] in game_ids(laptop)


def test_the_same_first_move_twice_at_once_makes_one_game(pair):
    (client,) = newcomers(pair, 1)
    new_code(client)
    tabs = [client, second_tab(pair, client)]
    for seed in range(ROUNDS):
        path, move = f"/deal/{DANISH}/{seed}", {"action": "draw"}
        replies = together(*(partial(tab.post, path, data=move) for tab in tabs))
        assert len({reply.headers["location"] for reply in replies}) == 1
    assert len(game_ids(client)) == ROUNDS


def test_of_two_players_entering_each_others_codes_one_merges_and_no_game_is_lost(pair):
    for _ in range(ROUNDS):
        clients = newcomers(pair, 2)
        started = {start_game(client)["id"] for client in clients}
        replies = at_once(merge, clients, [new_code(client) for client in reversed(clients)])
        assert sorted(reply.status_code for reply in replies) == [200, 422]
        assert [game_ids(client) for client in clients] == [started] * 2


def test_two_devices_merging_into_one_player_keep_every_game_and_one_attempt(pair):
    for _ in range(ROUNDS):
        owner, *others = clients = newcomers(pair, 3)
        started = {write(client, "daily").json()["id"] for client in clients}
        replies = at_once(merge, others, [new_code(owner)] * 2)
        assert [reply.status_code for reply in replies] == [200, 200]
        listed = owner.get("/me/data").json()["games"]
        assert {game["id"] for game in listed} == started
        assert sum(game["ranked"] is not None for game in listed) == 1


def test_a_move_during_a_merge_is_kept_or_refused(pair):
    for _ in range(ROUNDS):
        phone, laptop = newcomers(pair, 2)
        state, code = write(phone, "daily").json(), new_code(laptop)
        move = partial(act, second_tab(pair, phone), state, "r1-f")
        merged, moved = together(partial(merge, phone, code), move)
        assert merged.status_code == 200
        # A move that began as the former player's may be refused, but is never half made.
        assert (moved.status_code, read_game(laptop, state)["step"]) in [(200, 1), (404, 0)]


def test_deleting_a_player_who_is_busy_in_other_tabs_is_no_outage(pair):
    for _ in range(ROUNDS):
        client, *tabs = newcomers(pair, 2 + len(WRITES))
        state = write(client, "daily").json()
        for tab in tabs:
            tab.cookies = {"kabale": token_of(client)}
        deleted, moved, *written = together(
            partial(client.post, "/me/delete"),
            partial(act, tabs[0], state, "r1-f"),
            *(partial(write, tab, kind) for tab, kind in zip(tabs[1:], WRITES, strict=True)),
        )
        assert (deleted.status_code, moved.status_code) in [(303, 200), (303, 404)]
        assert all(reply.is_success for reply in written)


def test_asking_twice_at_once_makes_one_challenge_and_one_attempt(pair):
    for _ in range(ROUNDS):
        friends, makers = pair.clients[:4], pair.clients[4:8]
        for group in friends, makers:
            group[0].cookies.clear()
            game = start_game(group[0])
            for client in group:
                client.cookies = group[0].cookies
        made = at_once(
            partial(httpx.Client.post, url="/api/v1/challenges", json={"game_id": game["id"]}),
            makers,
        )
        (challenge,) = {reply.raise_for_status().json()["id"] for reply in made}
        started = at_once(
            partial(httpx.Client.post, url=f"/api/v1/challenges/{challenge}/attempt"), friends
        )
        assert len({reply.raise_for_status().json()["id"] for reply in started}) == 1
        assert len(friends[0].get("/me/data").json()["games"]) == 2
