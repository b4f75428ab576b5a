"""Backup and restore lose nothing, whatever file they are given."""

import os
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import make_url

from app.errors import HostError
from app.hosting.backups import back_up, passing_backup, restore, restore_copies
from app.store.sqlite_file import companion
from tests.support.files import contents, cut, dump, invoke, sql, url_of


@pytest.fixture
def backup(sample_file, tmp_path):
    back_up(url_of(sample_file), tmp_path / "backup.db", overwrite=False)
    return tmp_path / "backup.db"


def test_each_restore_keeps_what_it_replaces(sample_file, backup):
    kept = {}
    for name in ("First", "Second"):
        sql(sample_file, f"UPDATE players SET name = '{name}'")
        kept[name] = restore(sample_file, backup)
        assert dump(sample_file) == dump(backup)
    for name, file in kept.items():
        assert sql(file, "SELECT DISTINCT name FROM players") == [(name,)]


def test_a_crashed_sites_log_goes_with_the_replaced_file(sample_file, backup, tmp_path):
    with closing(sqlite3.connect(sample_file, isolation_level=None)) as site:
        site.execute("PRAGMA journal_mode = WAL")
        site.execute("UPDATE players SET name = 'Only in the log'")
        crashed = shutil.copytree(sample_file.parent, tmp_path / "crashed") / "kabale.db"
    kept = restore(crashed, backup)
    assert dump(crashed) == dump(backup)
    assert sql(kept, "SELECT DISTINCT name FROM players") == [("Only in the log",)]


def test_a_damaged_database_can_be_replaced(sample_file, backup):
    sample_file.write_bytes(b"rubble" * 1000)
    assert restore(sample_file, backup).read_bytes() == b"rubble" * 1000
    assert dump(sample_file) == dump(backup)


def test_a_log_that_sqlite_cannot_fold_in_is_kept_with_the_replaced_file(sample_file, backup):
    sample_file.unlink()
    (log := companion(sample_file, "-wal")).write_bytes(b"The last moves")
    restore(sample_file, backup)
    assert not log.exists()
    (kept,) = sample_file.parent.glob("kabale-before-restore-*.db-wal")
    assert kept.read_bytes() == b"The last moves"


def test_a_backup_restores_into_a_new_folder(backup, tmp_path):
    file = tmp_path / "new" / "machine" / "kabale.db"
    assert restore(file, backup) is None
    assert dump(file) == dump(backup)


def overwrite_last_page(file):
    file.write_bytes(file.read_bytes()[:-4096] + bytes(4096))


def put_an_index_out_of_step(file):
    """Every page can still be read and copied, so only a thorough check sees it."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master"
            " SET sql = replace(sql, '(hidden)', '(name)') WHERE name = 'ix_players_hidden'"
        )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_text("Dear diary" * 50), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "not a sound backup"),
        (overwrite_last_page, "not a sound backup"),
        (put_an_index_out_of_step, "not a sound backup: .* missing from index"),
        (partial(cut, size=1), "not a sound backup: its end is missing"),
        (lambda file: sql(file, "DROP TABLE games"), "not a Kabale database"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9'"), "newer release"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(sample_file, backup, spoil, cause):
    spoil(backup)
    before = contents(sample_file.parent)
    with pytest.raises(HostError, match=cause):
        restore(sample_file, backup)
    assert contents(sample_file.parent) == before


def test_a_backup_replaces_a_file_only_when_told_to(sample_file, backup):
    sql(sample_file, "UPDATE players SET name = 'Changed'")
    assert "--overwrite" in str(invoke(url_of(sample_file), "backup", backup).exception)
    assert dump(backup) != dump(sample_file)
    done = invoke(url_of(sample_file), "backup", "--overwrite", backup)
    assert done.output == f"Copied {sample_file} to {backup}\n"
    assert dump(backup) == dump(sample_file)


def test_a_backup_is_private_and_clears_away_one_that_was_killed(sample_file, tmp_path):
    (killed := tmp_path / ".kabale-killed").mkdir()
    (killed / "copy.db").touch()
    # As `mktemp` leaves it, which is nothing to overwrite.
    (backup := tmp_path / "backup.db").touch()
    back_up(url_of(sample_file), backup)
    assert (backup.stat().st_mode & 0o777, killed.exists()) == (0o600, False)


def test_a_backup_is_synced_and_then_its_folder(sample_file, tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda opened: synced.append(os.fstat(opened).st_ino))
    back_up(url_of(sample_file), backup := tmp_path / "backup.db")
    assert synced == [backup.stat().st_ino, tmp_path.stat().st_ino]


def test_a_backup_to_send_away_is_made_on_the_databases_own_disk(sample_file):
    with passing_backup(url_of(sample_file)) as made:
        assert made.is_relative_to(sample_file.parent)


def test_postgresql_is_not_copied_before_it_holds_this_releases_format(new_database, tmp_path):
    with pytest.raises(HostError, match="not ready for this release"):
        back_up(new_database("postgresql"), tmp_path / "backup.db")


def test_replaced_databases_are_listed_by_age_and_without_their_logs(tmp_path):
    older, newer, log = (tmp_path / f"site-before-restore-{end}" for end in ("9", "10", "10-wal"))
    for moment, file in enumerate([older, newer, log]):
        file.touch()
        os.utime(file, (moment, moment))
    (tmp_path / "site-before-restore-photos").mkdir()
    assert restore_copies(tmp_path / "site") == [older, newer]


def test_the_database_is_not_restored_from_itself(sample_file):
    with pytest.raises(HostError, match="own database"):
        restore(sample_file, sample_file)


@pytest.mark.parametrize(
    "spoil",
    [
        *(partial(cut, size=size) for size in (1, 1000, 4096, 50_000)),
        overwrite_last_page,
        put_an_index_out_of_step,
        lambda file: file.write_bytes(b""),
        lambda file: sql(file, "DROP TABLE games"),
    ],
)
def test_a_damaged_database_never_replaces_a_good_backup(sample_file, backup, spoil):
    good = backup.read_bytes()
    spoil(sample_file)
    with pytest.raises(HostError, match=r"damaged|malformed|is empty|not a Kabale database"):
        back_up(url_of(sample_file), backup, overwrite=True)
    assert backup.read_bytes() == good
    assert list(backup.parent.glob(".*")) == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("kabale.db", "own database"),
        ("kabale.db-wal", "own database"),
        (".", "is a folder"),
        ("../pipe", "not an ordinary file"),
        ("x" * 300, "Cannot .* name too long"),
        ("missing/backup.db", "No such file or directory"),
    ],
)
def test_a_bad_place_for_a_backup_is_refused(sample_file, target, cause):
    os.mkfifo(sample_file.parent.with_name("pipe"))
    before = contents(sample_file.parent)
    with pytest.raises(HostError, match=cause):
        back_up(url_of(sample_file), sample_file.parent / target, overwrite=True)
    assert contents(sample_file.parent) == before


def test_a_backup_of_the_wrong_folder_is_refused(tmp_path):
    with pytest.raises(HostError, match="Cannot find the database"):
        back_up(url_of(tmp_path / "kabale.db"), tmp_path / "backup.db", overwrite=False)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("words", "tool"),
    [("backup b.db", "pg_dump"), ("restore b.db", "pg_restore"), ("begin-afresh", "createdb")],
)
def test_postgresql_is_left_to_its_own_tools(words, tool):
    done = invoke(make_url("postgresql:///kabale"), *words.split())
    assert f"use {tool}" in str(done.exception)
