"""`kabale transfer`, in both directions: everything or nothing, and the source as it was."""

import resource
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import Column, Integer, MetaData, Table

from app.errors import HostError
from app.store import sqlite_file
from app.store import transfer as transfers
from app.store.database import describe
from app.store.migrate import FORMATS, migrate
from app.store.tables import metadata
from app.store.transfer import copy_database
from app.store.urls import read_url
from tests.support.files import contents, cut, invoke, only_line, sql, url_of
from tests.support.formats import add_player, connected, load_format, rows_of
from tests.support.servers import kabale

LOCKED_TABLES = (
    "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database"
    " WHERE datname = current_database() AND locktype = 'relation' AND mode = 'ExclusiveLock'"
)


@pytest.fixture
def source(new_database, kind):
    return new_database(kind, FORMATS[0])


@pytest.fixture
def target(new_database, other_kind):
    return new_database(other_kind)


@pytest.fixture(scope="module")
def spare_target(postgres_server):
    migrate(url := read_url(postgres_server.new_database()))
    return url


def is_untouched(target):
    if target.get_backend_name() == "sqlite":
        return not Path(target.database).exists()
    return rows_of(target) == {}


def test_every_row_arrives_once_and_no_id_is_reused(source, new_database, other_kind):
    target = new_database(other_kind, "tables")
    with connected(source) as tx:
        deleted = add_player(tx)
        tx.exec_driver_sql(f"DELETE FROM players WHERE id = {deleted}")
        tx.exec_driver_sql("UPDATE players SET name = 'a\tb\\N \"''🂡' WHERE id = 3")
    before = rows_of(source)

    done = invoke(source, "transfer", target.render_as_string())
    with pytest.raises(HostError, match="already holds data"):
        copy_database(source, target)

    assert f"{len(before['actions'])}  actions" in done.output
    assert "write_probe" not in done.output
    assert f"Copied {describe(source)} to {describe(target)}" in done.output
    assert rows_of(target) == rows_of(source) == before
    with connected(target) as tx:
        assert add_player(tx) == deleted + 1
        # SQLite keeps no count for this table, so it goes on from its highest id.
        added = "INSERT INTO contests (game, seed, opens_at) VALUES ('', '', 0) RETURNING id"
        assert tx.exec_driver_sql(added).scalar() > max(row["id"] for row in before["contests"])


def test_an_older_format_arrives_upgraded_with_the_later_tables(
    source, new_database, other_kind, add_migration, monkeypatch
):
    target = new_database(other_kind, "tables")
    add_migration("""
    op.create_table("cups", sa.Column("id", sa.Integer(), primary_key=True))
    op.add_column("players", sa.Column("cups", sa.Integer()))
    op.execute("UPDATE players SET cups = id + 10")
""")
    later = MetaData()
    for table in metadata.sorted_tables:
        table.to_metadata(later)
    Table("cups", later, Column("id", Integer, primary_key=True))
    later.tables["players"].append_column(Column("cups", Integer))
    monkeypatch.setattr(transfers, "metadata", later)
    before = rows_of(source)

    assert copy_database(source, target)["cups"] == 0

    assert rows_of(source) == before
    arrived = rows_of(target)
    assert [player["cups"] for player in arrived["players"]] == [11, 12, 13]
    migrate(source)
    assert arrived == rows_of(source)


def test_an_older_file_keeps_its_very_bytes(sample_file, new_database, add_migration):
    target = new_database("sqlite", "tables")
    add_migration("\n    op.execute('UPDATE players SET hidden = NOT hidden')")
    before = contents(sample_file.parent)
    copy_database(url_of(sample_file), target)
    assert contents(sample_file.parent) == before


def test_a_source_in_use_is_refused(source, target, monkeypatch):
    monkeypatch.setattr(sqlite_file, "SECONDS_TO_LET_GO", 0)
    migrate(source)
    with connected(source) as site:
        site.exec_driver_sql("SELECT * FROM players").all()
        with pytest.raises(HostError, match="is in use"):
            copy_database(source, target)
    assert is_untouched(target)


def test_a_target_that_runs_out_of_room_leaves_no_file(sample_file, tmp_path):
    folder = tmp_path / "small"
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100_000, 100_000))
    done = kabale(sample_file.parent, "transfer", url_of(folder / "new.db"), before=limit)
    assert f"Cannot use the database {folder / 'new.db'}" in only_line(done)
    assert contents(folder) == {}


def test_a_transfer_keeps_writers_out_and_if_interrupted_leaves_nothing(
    source, target, kind, monkeypatch
):
    def interrupt(*_):
        with connected(source if kind == "postgresql" else target) as other:
            assert other.exec_driver_sql(LOCKED_TABLES).scalar() == len(metadata.tables)
        raise KeyboardInterrupt

    monkeypatch.setattr(transfers, "_continue_from", interrupt)
    with pytest.raises(KeyboardInterrupt):
        copy_database(source, target)
    assert is_untouched(target)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: sql(file, "UPDATE proofs SET game_id = 'gone'"), "fk_proofs"),
        (lambda file: sql(file, "UPDATE proofs SET line = char(0)"), "NUL"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9'"), "newer release"),
        (lambda file: cut(file, 1000), "is damaged"),
        (lambda file: file.write_bytes(b""), "holds no site"),
        (lambda file: file.unlink(), "Cannot find the database"),
    ],
)
def test_a_bad_source_is_named_in_one_line(sample_file, spare_target, spoil, cause):
    before = rows_of(spare_target)
    spoil(sample_file)
    with pytest.raises(HostError, match=cause) as refusal:
        copy_database(url_of(sample_file), spare_target)
    assert "\n" not in str(refusal.value)
    assert rows_of(spare_target) == before


def test_a_bad_target_is_refused(sample_file, postgres_server):
    for target, cause in [
        ("new.db", "The URL is not valid"),
        ("sqlite:///new.db?timeout=x", "option 'timeout'"),
        (f"sqlite:///{sample_file}", "own database"),
        (postgres_server.new_database("SQL_ASCII"), "need UTF8"),
        (postgres_server.new_database() + "?sslmode=x", "sslmode"),
    ]:
        refusal = invoke(url_of(sample_file), "transfer", target).exception
        assert isinstance(refusal, HostError)
        assert cause in str(refusal)


def test_a_database_is_not_transferred_into_itself_under_any_name(sample_file, spare_target):
    (link := sample_file.with_name("link.db")).symlink_to(sample_file)
    for source, target in (url_of(sample_file), url_of(link)), (spare_target, spare_target):
        with pytest.raises(HostError, match="own database"):
            copy_database(source, target)


def test_a_site_begun_in_another_encoding_opens_and_can_move_out(postgres_server, new_database):
    source = read_url(postgres_server.new_database("LATIN1"))
    load_format(source, FORMATS[1])
    migrate(source)
    assert "is encoded in LATIN1" in invoke(source, "status").output
    copy_database(source, target := new_database("sqlite", "tables"))
    assert rows_of(target) == rows_of(source)
