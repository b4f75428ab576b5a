"""Two processes on one database: two workers on SQLite, and two replicas on PostgreSQL."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier
from typing import NamedTuple

import pytest
from sqlalchemy import func, select

from app.engine.actions import read_action
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import act as act_locally
from app.engine.game import begin
from app.engine.layout import write_layout
from app.engine.view import view
from app.settings import Settings
from app.store import tables
from app.store.database import Database
from tests.hosting.clients import (
    DANISH,
    act,
    browser,
    browsers_on_each_worker,
    read_game,
    start_game,
)
from tests.servers import serving


class Pair(NamedTuple):
    # Twenty, connected to the two processes by turns.
    clients: list
    db: Database


@pytest.fixture(scope="module", params=["two workers", "two replicas"])
def pair(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with ExitStack() as stack:
        url = None
        if request.param == "two workers":
            server = stack.enter_context(serving(folder, workers=2))
            clients = browsers_on_each_worker(server, each=10)
        else:
            url = request.getfixturevalue("postgres_server").new_database()
            # They start together, so they also race to migrate and to pick the daily deals.
            starts = [serving(folder, {"KABALE_DATABASE_URL": url}) for _ in range(2)]
            replicas = at_once(stack.enter_context, starts)
            clients = [browser(replica) for replica in replicas * 10]
        for client in clients:
            stack.callback(client.close)
        database = Database(Settings(data_dir=folder, database_url=url).database)
        yield Pair(clients, stack.enter_context(closing(database)))


def at_once(task, *arguments):
    together = Barrier(len(arguments[0]))

    def run(*own):
        together.wait()
        return task(*own)

    with ThreadPoolExecutor(together.parties) as pool:
        return list(pool.map(run, *arguments))


def test_of_clients_racing_on_one_game_one_wins_each_step(pair):
    clients, chance = pair.clients[:4], random.Random(1)
    state, expected = start_game(clients[0]), begin(deal(GAMES[DANISH], "1"))
    for client in clients:
        client.cookies = clients[0].cookies

    for _ in range(60):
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


def test_twenty_first_requests_give_one_deal_and_one_attempt_a_player(pair):
    for client in pair.clients:
        client.cookies.clear()
    # Four players press Start on three devices each, and eight newcomers on one.
    for first in range(0, 12, 3):
        pair.clients[first].put("/api/v1/me", json={"name": "Known"}).raise_for_status()
        for other in pair.clients[first + 1 : first + 3]:
            other.cookies = pair.clients[first].cookies

    replies = at_once(lambda client: client.post(f"/api/v1/daily/{DANISH}"), pair.clients)

    assert [reply.status_code for reply in replies] == [200] * 20
    games = {
        (c.cookies["kabale"], r.json()["id"]) for c, r in zip(pair.clients, replies, strict=True)
    }
    assert len(games) == 12
    with pair.db.read() as tx:
        assert tx.scalar(select(func.count()).select_from(tables.attempts)) == 12
        assert len(set(tx.scalars(select(tables.games.c.seed).join(tables.attempts)))) == 1
