"""`kabale status` says how the site is, well or not, and changes nothing."""

import json
import os
import re
import shutil
import socket
import sqlite3
from contextlib import closing
from datetime import datetime
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from sqlalchemy import make_url

from app.clock import DAY, HOUR, MINUTE, system_clock, to_millis
from app.hosting.daily_backups import back_up_if_due
from app.hosting.status import status_of
from app.settings import Settings
from app.store import transfer
from app.store.migrate import FORMATS, migrate
from tests.support.files import contents, cut, invoke, sql, url_of
from tests.support.formats import add_player, connected, rows_of
from tests.support.sample import NOON


def status(url):
    """Both forms must give the same verdict."""
    done, in_words = invoke(url, "status", "--json"), invoke(url, "status")
    report = json.loads(done.output)
    assert done.exit_code == in_words.exit_code == (0 if report["ok"] else 1)
    assert all(line in in_words.output for line in [report["database"], *report["problems"]])
    return report


def test_use_is_counted_in_an_older_format_too(new_database, kind):
    with connected(url := new_database(kind, "0001")) as tx:
        a_week_ago = system_clock() - 7 * DAY
        tx.exec_driver_sql(f"UPDATE games SET updated_at = {a_week_ago}")
        tx.exec_driver_sql(f"UPDATE games SET updated_at = {a_week_ago + HOUR} WHERE player_id = 1")
    before = rows_of(url)
    expected = {"players": 3, "games": 5, "players_last_week": 1, "games_last_week": 2}
    expected |= {"format": "0001", "needs_upgrade": True, "last_backup": None, "ok": True}
    assert status(url).items() >= expected.items()
    assert rows_of(url) == before


def test_the_report_in_words_has_every_figure(sample_file, monkeypatch):
    url, folder = url_of(sample_file), sample_file.parent / "backups"
    sql(sample_file, f"UPDATE games SET updated_at = {NOON - 7 * DAY}")
    sql(sample_file, f"UPDATE games SET updated_at = {NOON} WHERE player_id = 1")
    back_up_if_due(url, folder, 7, NOON + HOUR)
    monkeypatch.setattr("app.cli.data.system_clock", lambda: NOON)
    ((games,),) = sql(sample_file, "SELECT count(*) FROM games")
    assert invoke(url, "status").output.splitlines() == [
        f"Version       {version('kabale')}",
        f"Database      {sample_file}",
        f"Format        {FORMATS[0]}",
        f"Size          {sample_file.stat().st_size / 1e6:.1f} MB",
        "Players       3 (1 in the last week)",
        f"Games         {games} (2 in the last week)",
        "Last played   2026-06-01T12:00:00+00:00",
        "Last backup   2026-06-01T13:00:00+00:00",
        f"Daily copies  1 in {folder}",
        "Problems      none",
    ]
    report = json.loads(invoke(url, "status", "--json").output)
    assert (report["version"], report["needs_upgrade"]) == (version("kabale"), False)
    assert report["last_played"] == "2026-06-01T12:00:00+00:00"


def test_a_crashed_sites_log_is_read_and_left_as_it_is(sample_file, tmp_path):
    with closing(sqlite3.connect(sample_file, isolation_level=None)) as site:
        site.execute("PRAGMA journal_mode = WAL")
        site.execute("INSERT INTO players SELECT 9, 'Late', 1, 0, NULL, 0, 0, 0")
        folder = shutil.copytree(sample_file.parent, tmp_path / "crashed")
    # A full disk has left part of a page, which is no damage while there is a log.
    with (folder / "kabale.db").open("ab") as file:
        file.write(bytes(100))
    parts = folder / "kabale.db", folder / "kabale.db-wal"
    before = [part.read_bytes() for part in parts]
    found = status_of(Settings(data_dir=folder, database_url=None), NOON)
    assert (found.players, found.problems, found.size_bytes) == (4, [], sum(map(len, before)))
    assert [part.read_bytes() for part in parts] == before


def test_no_database_is_created(empty_database, tmp_path):
    report = status(empty_database)
    assert (report["ok"], report["players"], contents(tmp_path)) == (False, None, {})
    assert re.search("^Cannot find the database|holds no site yet", report["problems"][0])
    assert rows_of(empty_database) == {}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: cut(file, 1000), "is damaged"),
        (lambda file: file.write_text("Dear diary" * 50), "not a database"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9'"), "newer release"),
    ],
)
def test_a_bad_file_is_described_and_left_alone(sample_file, spoil, cause):
    sql(sample_file, "PRAGMA journal_mode = WAL")
    spoil(sample_file)
    before = contents(sample_file.parent)
    (problem,) = status(url_of(sample_file))["problems"]
    assert cause in problem
    assert contents(sample_file.parent) == before


@pytest.mark.parametrize("locked", ["kabale.db", "data"])
def test_a_file_that_could_take_no_move_is_a_problem(sample_file, monkeypatch, locked):
    monkeypatch.setattr(os, "access", lambda path, _mode: path.name != locked)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=9_000_000))
    forbidden, full = status(url_of(sample_file))["problems"]
    assert f"cannot write to {sample_file}" in forbidden
    assert full.endswith("has 9 MB free.")


def test_a_server_that_only_reads_is_a_problem(new_database):
    with connected(url := new_database("postgresql", "tables")) as tx:
        tx.exec_driver_sql(f"ALTER DATABASE {url.database} SET default_transaction_read_only = on")
    (problem,) = status(url)["problems"]
    assert problem.endswith("takes no writes.")


def test_an_unreachable_database_is_named_without_its_password():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{not_listening.getsockname()[1]}/kabale"
        report = status(make_url(f"postgresql://kabale:hunter2@{place}"))
    assert (report["database"], report["ok"]) == (f"postgresql://kabale@{place}", False)
    assert "hunter2" not in str(report)


def test_the_last_backup_is_shown_and_so_is_a_failure(sample_file):
    url, folder = url_of(sample_file), sample_file.parent / "backups"
    sql(sample_file, f"UPDATE games SET updated_at = {NOON + 2 * DAY}")
    back_up_if_due(url, folder, 7, NOON)
    assert status(url)["ok"]
    cut(sample_file, 1000)
    back_up_if_due(url, folder, 7, NOON + DAY)
    report = status(url)
    assert (report["last_backup"], report["daily_backups"]) == ("2026-06-01T12:00:00+00:00", 1)
    assert report["problems"][-1].startswith("The daily backup failed at 2026-06-02T12:00")


def test_a_stale_backup_is_a_problem_until_one_is_made_by_hand(sample_file, tmp_path, monkeypatch):
    url = url_of(sample_file)
    sql(sample_file, f"UPDATE games SET updated_at = {NOON + 2 * DAY + 1}")
    back_up_if_due(url, sample_file.parent / "backups", 7, NOON)
    assert "more than two days older" in status(url)["problems"][0]
    with monkeypatch.context() as patch:
        patch.setenv("KABALE_BACKUPS", "0")
        assert invoke(url, "status").output.endswith("Daily copies  off\nProblems      none\n")
    invoke(url, "backup", tmp_path / "mine.db")
    report = status(url)
    assert report["ok"]
    assert to_millis(datetime.fromisoformat(report["last_backup"])) > system_clock() - MINUTE


def test_a_copy_of_postgresql_is_of_one_moment_and_is_shown(new_database, tmp_path, monkeypatch):
    def read_amid_writes(tx, table):
        if table.name == "players":
            with connected(url) as other:
                add_player(other)
        return read(tx, table)

    read = transfer._read
    monkeypatch.setattr(transfer, "_read", read_amid_writes)
    url, file = new_database("postgresql", FORMATS[0]), tmp_path / "backup.db"
    before = rows_of(url)
    report = status(url)
    assert (report["last_backup"], report["size_bytes"] > 1_000_000) == (None, True)
    assert invoke(url, "backup", "--as-sqlite", file).exit_code == 0
    assert (rows_of(url_of(file)), file.stat().st_mode & 0o777) == (before, 0o600)
    assert to_millis(datetime.fromisoformat(status(url)["last_backup"])) > system_clock() - MINUTE


def test_the_copies_made_before_upgrades_and_restores_are_listed(sample_file, add_migration):
    add_migration("\n    pass")
    url = url_of(sample_file)
    upgraded = migrate(url)
    invoke(url, "restore", upgraded)
    (replaced,) = sample_file.parent.glob("kabale-before-restore-*.db")
    assert status(url)["other_copies"] == [
        {"file": str(copy), "before": before, "size_bytes": copy.stat().st_size}
        for copy, before in ((upgraded, "upgrade"), (replaced, "restore"))
    ]
    in_words = invoke(url, "status").output
    assert f"{FORMATS[0]}, which the next start upgrades" in in_words
    assert f"Pre-upgrade   {upgraded}" in in_words
    assert f"Pre-restore   {replaced}" in in_words
