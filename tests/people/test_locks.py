"""On PostgreSQL, every kind of write takes its locks in one order, so no two can deadlock."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from threading import Barrier, Event

import pytest
from sqlalchemy import event, select

from app.people import players
from app.store import tables
from tests.support import prepared
from tests.support.site import running_site
from tests.support.writes import WRITES, Scene

ORDER = ["players", "games", "clubs"]
OF_A_GAME = {"actions", "answers", "hint_lines", "proofs", "reviews", "solutions"}
LOCKING = re.compile(
    # Nobody can be waiting for a new device's row.
    r"(?:UPDATE|DELETE FROM|INSERT INTO(?! devices)) (\w+)"
    r"|SELECT (\w+)\..* FOR (?:NO KEY |KEY )?(?:UPDATE|SHARE)",
    re.DOTALL,
)
AT_ONCE = 20


@pytest.fixture
def site(postgres_server):
    url = postgres_server.new_database(template=prepared.postgres_at_noon(postgres_server))
    with running_site(database_url=url, is_prepared=True, rate_limit=False) as running:
        yield running


def rounds_with_every_pair(shuffle):
    unmet = set(combinations(sorted(WRITES), 2))
    while unmet:
        kinds, chosen = sorted(WRITES), list(min(unmet))
        shuffle(kinds)
        while len(chosen) < AT_ONCE:
            others = (kind for kind in kinds if kind not in chosen)
            chosen.append(max(others, key=lambda kind: len(unmet & pairs_of([*chosen, kind]))))
        unmet -= pairs_of(chosen)
        yield chosen


def pairs_of(kinds):
    return set(combinations(sorted(kinds), 2))


def race(scene, kinds):
    ready = Barrier(len(kinds), timeout=60)

    def write(kind):
        ready.wait()
        return WRITES[kind](scene)

    with ThreadPoolExecutor(len(kinds)) as pool:
        return [reply.status_code for reply in pool.map(write, kinds) if reply]


def test_every_pair_of_writes_can_race_and_each_keeps_to_the_order(site):
    chance, faults, transactions, is_racing = random.Random(1), [], [], Event()
    listen = partial(event.listens_for, site.db.engine)

    @listen("begin")
    def begin(tx):
        tx.info["locked"] = locked = []
        transactions.append(locked)

    @listen("after_cursor_execute")
    def note_lock(tx, _cursor, statement, *_):
        if found := LOCKING.match(statement):
            tx.info["locked"].append(found[1] or found[2])
            # A pause with the lock held lets the others in between two statements.
            time.sleep(chance.random() / 200 if is_racing.is_set() else 0)

    listen("handle_error")(lambda context: faults.append(context.original_exception))

    # In a race these may have nothing left to store, if the game is deleted or moves on first.
    calm = Scene(site)
    for kind in "hint", "coach", "solution", "review":
        WRITES[kind](calm)
    for kinds in list(rounds_with_every_pair(chance.shuffle)):
        scene = Scene(site)
        is_racing.set()
        statuses = race(scene, kinds)
        is_racing.clear()
        assert (faults, max(statuses) < 500) == ([], True), kinds

    orders = {tuple(dict.fromkeys(locked)) for locked in transactions}
    assert {table for order in orders for table in order} >= {*ORDER, *OF_A_GAME}
    assert [order for order in orders if not keeps_to_the_order(order)] == []


def keeps_to_the_order(order):
    first = [table for table in ORDER if table in order]
    holds_its_game = len(order) == 1 or "games" in order or OF_A_GAME.isdisjoint(order)
    return holds_its_game and list(order[: len(first)]) == first


def test_a_player_who_changes_during_the_wait_is_let_go_before_the_next_is_locked(
    site, monkeypatch
):
    with site.db.write() as tx:
        (first, _), (second, token) = (players.create(tx, site.now) for _ in range(2))
    lock = players.lock

    def lock_after_a_change(tx, ids):
        monkeypatch.undo()
        with site.db.write() as other:
            other.execute(tables.devices.update().values(player_id=first.id))
        lock(tx, ids)

    monkeypatch.setattr(players, "lock", lock_after_a_change)
    with site.db.write() as tx, site.db.write() as other:
        assert players.lock_device(tx, [token]).player == first
        free = select(tables.players.c.id).with_for_update(skip_locked=True)
        assert other.scalars(free).all() == [second.id]
