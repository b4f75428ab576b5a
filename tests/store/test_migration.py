"""Migrations run once, keep every row, and leave alone what they do not understand."""

import os
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Engine, event, inspect

from app.errors import HostError
from app.store import sqlite_file
from app.store.database import Database
from app.store.migrate import migrate
from app.store.tables import metadata
from app.store.urls import read_url
from tests.support.files import contents, cut, dump, invoke, sql, url_of
from tests.support.forked import FORKS

REBUILD_PLAYERS = """
    with op.batch_alter_table("players", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.Text()))
"""


def test_the_migrations_make_the_tables_that_the_code_describes(migrated_database):
    with closing(Database(migrated_database)) as db, db.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []
        # Alembic compares everything but the primary keys.
        stored = inspect(tx).get_multi_pk_constraint()
        for name, table in metadata.tables.items():
            assert stored[None, name]["constrained_columns"] == table.primary_key.columns.keys()


def test_processes_that_start_together_migrate_once(empty_database):
    together = FORKS.Barrier(3)
    processes = [
        FORKS.Process(target=_migrate_at_once, args=[empty_database, together]) for _ in range(3)
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0, 0]
    with closing(Database(empty_database)) as db, db.read() as tx:
        assert tx.exec_driver_sql("SELECT count(*) FROM alembic_version").scalar() == 1


def _migrate_at_once(url, together):
    # Loading the driver is slow enough to spread the starts out, so it comes before the wait.
    Database(url).close()
    together.wait(timeout=90)
    migrate(url)


def test_an_upgrade_copies_the_file_first_and_keeps_every_row(sample_file, add_migration):
    add_migration(REBUILD_PLAYERS)
    before, actions = dump(sample_file), sql(sample_file, "SELECT * FROM actions")

    copy = migrate(url_of(sample_file))

    assert copy.parent == sample_file.parent
    assert dump(copy) == before
    assert sql(sample_file, "SELECT name, motto FROM players WHERE id = 1") == [("Søren", None)]
    assert sql(sample_file, "SELECT * FROM actions") == actions != []
    assert sql(sample_file, "PRAGMA journal_mode") == [("wal",)]
    assert migrate(url_of(sample_file)) is None


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("SELECT * FROM missing", "no such table: missing"),
        ("DELETE FROM players", "without their players"),
    ],
)
def test_an_upgrade_that_fails_halfway_changes_nothing(sample_file, add_migration, fault, cause):
    add_migration(f"{REBUILD_PLAYERS}    op.execute({fault!r})")
    before = dump(sample_file)
    with pytest.raises(HostError, match=cause):
        migrate(url_of(sample_file))
    assert dump(sample_file) == before
    assert list(contents(sample_file.parent)) == ["kabale.db"]


def test_an_upgrade_whose_commit_keeps_failing_leaves_one_copy(sample_file, add_migration):
    def fail(_tx):
        raise sqlite3.OperationalError("database or disk is full")

    add_migration("\n    pass")
    before = dump(sample_file)
    event.listen(Engine, "commit", fail)
    try:
        for _ in range(3):
            with pytest.raises(HostError, match="disk is full"):
                migrate(url_of(sample_file))
    finally:
        event.remove(Engine, "commit", fail)
    (copy,) = sample_file.parent.glob("kabale-format-*")
    assert dump(copy) == dump(sample_file) == before
    assert [migrate(url_of(sample_file))] == list(sample_file.parent.glob("kabale-format-*"))


def test_a_file_that_cannot_be_soundly_copied_is_not_upgraded(sample_file, add_migration):
    add_migration(REBUILD_PLAYERS)
    sql(sample_file, "PRAGMA journal_mode = WAL")
    cut(sample_file, 1000)
    before = contents(sample_file.parent)
    with pytest.raises(HostError, match=r"damaged|malformed"):
        migrate(url_of(sample_file))
    assert contents(sample_file.parent) == before


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_no_site_is_begun_in_an_encoding_that_cannot_hold_every_name(postgres_server, encoding):
    with pytest.raises(HostError, match=rf"\A.+ is encoded in {encoding}, .+ need UTF8.+\Z"):
        migrate(url := read_url(postgres_server.new_database(encoding)))
    assert "need UTF8" in invoke(url, "status").output


def test_no_site_is_begun_on_an_old_sqlite(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(HostError, match="needs SQLite"):
        migrate(url_of(tmp_path / "kabale.db"))
    assert contents(tmp_path) == {}


def test_a_newer_releases_database_is_refused(migrated_database):
    with closing(Database(migrated_database)) as db, db.write() as tx:
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(HostError, match="format 9999, from a newer release"):
        migrate(migrated_database)


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE alembic_version", "not a Kabale database"),
    ],
)
def test_a_refused_file_is_untouched(sample_file, journal, change, cause):
    sql(sample_file, f"PRAGMA journal_mode = {journal}")
    sql(sample_file, change)
    before = contents(sample_file.parent)
    with pytest.raises(HostError, match=cause):
        migrate(url_of(sample_file))
    assert contents(sample_file.parent) == before


@pytest.mark.parametrize("is_there_at_first", [True, False])
def test_a_log_that_comes_or_goes_is_not_called_forbidden(tmp_path, monkeypatch, is_there_at_first):
    def access(path, _mode):
        """As if another process had just deleted the log, or were about to make it."""
        if path == log:
            (log.unlink if is_there_at_first else log.touch)()
        return path != log

    log = tmp_path / "kabale.db-wal"
    if is_there_at_first:
        log.touch()
    monkeypatch.setattr(os, "access", access)
    assert sqlite_file.make_writable_folder(tmp_path / "kabale.db") is None
