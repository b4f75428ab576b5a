"""A database that is locked or frozen costs each request one deadline, and nothing after."""

import math
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from threading import Timer

import psutil
import psycopg
import pytest
from sqlalchemy import exc

from app import deadline
from app.store.database import FAULTS, Database
from app.store.transactions import altering, looking_at
from app.store.urls import file_of
from tests.support.files import url_of
from tests.support.playing import error, start


@contextmanager
def short_deadline():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deadline, "WAIT_SECONDS", 0.3)
        yield


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def frozen(url):
    """As SIGSTOP leaves PostgreSQL: its sockets stay open, and nothing answers."""
    with psycopg.connect(url) as connection:
        server = psutil.Process(connection.info.backend_pid).parent()
    server.suspend()
    family = server.children()
    try:
        for process in family:
            process.suspend()
        yield
    finally:
        for process in *family, server:
            process.resume()


def assert_all_unavailable(games):
    with ThreadPoolExecutor(len(games) + 1) as threads:
        health = threads.submit(games[0].client.get, "/healthz")
        replies = list(threads.map(lambda game: game.send("draw"), games))
    assert {error(reply) for reply in replies} == {(503, "unavailable")}
    assert health.result().status_code == 503


def assert_all_recovered(games):
    assert games[0].client.get("/healthz").status_code == 200
    assert {game.play("draw").state["step"] for game in games} == {1}


def test_moves_are_refused_while_the_database_is_locked_or_frozen(site_on_each_database):
    site, text = site_on_each_database, site_on_each_database.settings.database_url
    games = [start(site.client()) for _ in range(6)]
    file = file_of(site.settings.database)
    with locked(file) if file else frozen(text.replace("+psycopg", "")), short_deadline():
        assert_all_unavailable(games)
    assert_all_recovered(games)


def test_a_request_that_has_used_up_its_time_waits_no_more(sample_file):
    with closing(Database(url_of(sample_file))) as db, short_deadline(), deadline.counting():
        # The first writer stands for another request, which never ends.
        with db.write(), pytest.raises(exc.TimeoutError, match="too busy"), db.write():
            pass
        assert (deadline.seconds_left(), db._writer._in_line) == (0, set())
        for transaction in db.read, db.write:
            with transaction() as tx:
                assert tx.exec_driver_sql("PRAGMA busy_timeout").scalar() == 0
        with locked(sample_file), pytest.raises(FAULTS, match="locked"), db.write():
            pass


def test_postgresql_is_told_to_give_up_on_what_we_have_walked_away_from(new_database):
    with closing(Database(url := new_database("postgresql"))) as db:
        for transaction in db.read, db.write:
            with transaction() as tx:
                for limit in "statement_timeout", "idle_in_transaction_session_timeout":
                    assert tx.exec_driver_sql(f"SHOW {limit}").scalar() == "20s"
    for transaction, limit in (looking_at, "statement_timeout"), (altering, "lock_timeout"):
        with transaction(url) as tx:
            assert tx.exec_driver_sql(f"SHOW {limit}").scalar() == "10s"


def test_a_stop_ends_the_waits_that_are_under_way(empty_database, monkeypatch):
    def write():
        with pytest.raises(FAULTS), db.write() as tx:
            tx.exec_driver_sql("SELECT pg_sleep(15)")

    monkeypatch.setattr(deadline, "_all_end_at", math.inf)
    monkeypatch.setattr(deadline, "WAIT_SECONDS", 600)
    monkeypatch.setattr(deadline, "SECONDS_AFTER_STOP", 0.2)
    with closing(Database(empty_database)) as db, ThreadPoolExecutor(2) as threads:
        with locked(empty_database.database) if db.is_sqlite else nullcontext():
            writes = [threads.submit(write) for _ in range(2)]
            Timer(0.3, deadline.end_all_soon).start()
            assert [each.result(timeout=12) for each in writes] == [None, None]
        assert deadline.seconds_left() < 0.2


def test_a_lock_that_outlasts_one_part_of_the_wait_is_still_waited_for(sample_file, monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS_AFTER_STOP", 0.1)
    other = sqlite3.connect(sample_file, check_same_thread=False)
    with closing(Database(url_of(sample_file))) as db:
        with db.read():
            other.execute("BEGIN IMMEDIATE")
        Timer(0.4, other.close).start()
        with db.write() as tx:
            assert tx.exec_driver_sql("UPDATE players SET hidden = 1").rowcount == 3
