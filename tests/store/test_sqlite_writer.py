"""Writes that wait share a commit but not a fate, and no write overlaps a checkpoint."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event, exc

from app.store import sqlite_connections, sqlite_writer
from app.store.database import Database, open_engine
from tests.support.files import sql, url_of
from tests.support.servers import wait_for


@pytest.fixture
def file(tmp_path):
    sql(file := tmp_path / "notes.db", "PRAGMA journal_mode = WAL")
    deferred = "DEFERRABLE INITIALLY DEFERRED"
    sql(file, f"CREATE TABLE notes (text UNIQUE, about REFERENCES notes (text) {deferred})")
    return file


@pytest.fixture
def db(file):
    with closing(Database(url_of(file))) as db:
        yield db


def notes_in(file):
    return {text for (text,) in sql(file, "SELECT text FROM notes")}


def note(text):
    return f"INSERT INTO notes (text) VALUES ('{text}')"


@pytest.fixture
def in_one_line(db, file, monkeypatch):
    """Queues writes behind the note "first". Each ends with its error, or with what is stored."""
    monkeypatch.setattr(sqlite_writer, "SECONDS_TO_JOIN", 60)

    def write(statements, before_them=lambda: None):
        try:
            with db.write() as tx:
                before_them()
                for statement in statements:
                    tx.exec_driver_sql(statement)
        except exc.DBAPIError as error:
            return str(error.orig)
        return notes_in(file)

    def run(*others):
        def queue_up():
            waiting.extend(threads.submit(write, statements) for statements in others)
            wait_for(lambda: len(db._writer._in_line) == len(others), "a queue")

        waiting = []
        with ThreadPoolExecutor(len(others)) as threads:
            return [write([note("first")], queue_up), *(other.result() for other in waiting)]

    return run


def test_waiting_writes_share_one_commit_and_none_returns_before_it(db, in_one_line):
    commits = []
    event.listen(db.engine, "commit", commits.append)
    assert in_one_line([note("a")], [note("b")]) == [{"first", "a", "b"}] * 3
    assert len(commits) == 1


def test_a_transaction_takes_in_no_more_writes_once_its_time_is_up(db, in_one_line, monkeypatch):
    monkeypatch.setattr(sqlite_writer, "SECONDS_TO_JOIN", 0)
    commits = []
    event.listen(db.engine, "commit", commits.append)
    in_one_line([note("a")], [note("b")])
    assert len(commits) == 3


def test_a_lone_write_that_fails_is_undone_and_a_closed_database_is_let_go(db, file):
    with pytest.raises(exc.IntegrityError), db.write() as tx:
        tx.exec_driver_sql("INSERT INTO notes (text) VALUES (?)", [("twice",), ("twice",)])
    assert (notes_in(file), db.failed_at > 0) == (set(), True)
    db.close()
    assert [path.name for path in file.parent.iterdir()] == ["notes.db"]


def test_a_write_that_fails_is_undone_alone(in_one_line):
    first, failed, last = in_one_line([note("undone"), note("first")], [note("last")])
    assert first == last == {"first", "last"}
    assert failed.startswith("UNIQUE constraint failed")


@pytest.mark.parametrize(
    ("ruin", "cause"),
    [
        ("INSERT INTO notes VALUES ('orphan', 'nothing')", "FOREIGN KEY constraint failed"),
        ("INSERT OR ROLLBACK INTO notes (text) VALUES ('first')", "UNIQUE constraint failed"),
    ],
    ids=["the commit fails", "SQLite rolls back"],
)
def test_a_lost_transaction_fails_every_write_in_it(db, file, in_one_line, ruin, cause):
    assert [outcome[: len(cause)] for outcome in in_one_line([ruin])] == [cause, cause]
    with db.write() as tx:
        tx.exec_driver_sql(note("later"))
    assert notes_in(file) == {"later"}


def test_a_write_is_committed_though_the_next_in_line_gives_up(db, file):
    db._writer._in_line.add("one who never comes")
    with db.write() as tx:
        tx.exec_driver_sql(note("alone"))
    assert notes_in(file) == {"alone"}


def test_a_connection_syncs_fully_and_makes_no_checkpoints_of_its_own_accord(file):
    engine = open_engine(url_of(file))
    with engine.connect() as tx:
        for pragma, value in ("synchronous", 2), ("fullfsync", 1), ("wal_autocheckpoint", 0):
            assert tx.exec_driver_sql(f"PRAGMA {pragma}").scalar() == value
        assert tx.exec_driver_sql("PRAGMA journal_size_limit").scalar() == 4_000_000
    engine.dispose()


def test_checkpoints_keep_the_log_short_and_every_writer_out(db, file, monkeypatch):
    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(file, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    outcomes.append("let in")
                except sqlite3.OperationalError as error:
                    outcomes.append(str(error))

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    connect, outcomes = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(sqlite_connections, "LONGEST_LOG_BYTES", 100_000)
    for _ in range(40):
        with db.write() as tx:
            tx.exec_driver_sql("INSERT INTO notes (text) VALUES (randomblob(10000))")
    assert set(outcomes) == {"database is locked"}
    assert file.with_name("notes.db-wal").stat().st_size < 150_000
    assert len(notes_in(file)) == 40
