"""The daily copy: made once, rotated, and harmless when it fails."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import make_url

from app.clock import DAY, HOUR, MINUTE
from app.hosting import daily_backups
from app.hosting.daily_backups import back_up_if_due, last_failure
from app.store import copying
from tests.support.files import contents, cut, dump, sql, url_of
from tests.support.sample import NOON


@pytest.fixture
def folder(sample_file):
    return sample_file.parent / "backups"


@pytest.fixture
def tick(sample_file, folder):
    return lambda later=0, keep=3: back_up_if_due(url_of(sample_file), folder, keep, NOON + later)


def days_in(folder):
    return sorted(file.stem[-5:] for file in folder.glob("kabale-daily-????-??-??.db"))


def test_each_day_gets_one_copy_and_the_newest_are_kept(sample_file, folder, tick):
    for day in range(5):
        sql(sample_file, f"UPDATE players SET name = 'Day {day}'")
        morning = dump(sample_file)
        tick(day * DAY)
        sql(sample_file, "UPDATE players SET name = 'Evening'")
        tick(day * DAY + 6 * HOUR)
    assert days_in(folder) == ["06-03", "06-04", "06-05"]
    assert folder.stat().st_mode & 0o777 == 0o700
    assert dump(folder / "kabale-daily-2026-06-05.db") == morning


def test_the_last_full_copy_is_not_traded_for_much_smaller_ones(sample_file, folder, tick):
    full = sample_file.read_bytes()
    for day in range(2):
        tick(day * DAY, keep=2)
    sql(sample_file, "DELETE FROM games")
    for day in range(2, 6):
        tick(day * DAY, keep=2)
    assert days_in(folder) == ["06-02", "06-05", "06-06"]

    sample_file.write_bytes(full)
    tick(6 * DAY, keep=2)
    assert days_in(folder) == ["06-06", "06-07"]


@pytest.mark.parametrize(
    ("later", "kept"),
    [((50, 50), ["06-02"]), ((49, 100), ["06-01", "06-02"]), ((100, 49), ["06-01", "06-02"])],
)
def test_a_copy_gives_way_to_one_of_half_its_bytes_and_half_its_play(
    folder, tick, monkeypatch, later, kept
):
    measures = {"06-01": (100, 100), "06-02": later}
    monkeypatch.setattr(daily_backups, "_measures_of", lambda copy: measures[copy.stem[-5:]])
    tick(keep=1)
    tick(DAY, keep=1)
    assert days_in(folder) == kept


def test_workers_that_wake_together_copy_once(folder, tick, monkeypatch, caplog):
    made, copy = [], copying.copy
    monkeypatch.setattr(copying, "copy", lambda *paths: made.append(copy(*paths)))
    with ThreadPoolExecutor(6) as workers:
        list(workers.map(tick, [0] * 6))
    assert (len(made), days_in(folder), caplog.messages) == (1, ["06-01"], [])


def test_none_are_made_when_switched_off_or_on_postgresql(folder, tick):
    tick(keep=0)
    back_up_if_due(make_url("postgresql://kabale@127.0.0.1/kabale"), folder, 7, NOON)
    assert not folder.exists()


def test_the_hosts_own_files_are_never_rotated(folder, tick):
    folder.mkdir()
    own = ["kabale-2020-01-01.db", "kabale-daily-2020-01-01.db.gz", "kabale-daily-keep.db"]
    for name in own:
        (folder / name).write_text("Mine")
    (folder / "kabale-daily-2020-02-02.db").mkdir()
    tick(keep=1)
    tick(DAY, keep=1)
    assert days_in(folder) == ["02-02", "06-02"]
    assert [(folder / name).read_text() for name in own] == ["Mine"] * 3


def test_two_databases_that_share_the_folder_each_keep_their_copies(sample_file, folder, tick):
    other = shutil.copytree(sample_file.parent, sample_file.parent.with_name("other")) / "kabale.db"
    tick(keep=1)
    back_up_if_due(url_of(other), folder, 1, NOON + DAY)
    assert [len(daily_backups.copies(file, folder)) for file in (sample_file, other)] == [1, 1]


def test_a_wrong_clock_costs_no_copy(folder, tick):
    tick(30 * DAY, keep=1)
    tick(keep=1)
    assert days_in(folder) == ["06-01", "07-01"]


def test_a_damaged_database_never_pushes_good_copies_out(sample_file, folder, tick, caplog):
    tick(keep=1)
    good, sound = contents(folder), sample_file.read_bytes()
    cut(sample_file, 1000)
    for later in (DAY, DAY + 59 * MINUTE, DAY + HOUR):
        tick(later, keep=1)
    assert contents(folder) == good
    assert len(caplog.messages) == 2
    assert last_failure(sample_file).at == NOON + DAY + HOUR
    assert last_failure(sample_file).cause in caplog.messages[-1]

    sample_file.write_bytes(sound)
    tick(DAY + 2 * HOUR, keep=1)
    assert (days_in(folder), last_failure(sample_file)) == (["06-02"], None)


def test_a_copy_that_would_crowd_the_disk_is_not_begun(sample_file, folder, tick, monkeypatch):
    tick()
    tick(DAY)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100_000_000))
    # Keeping fewer takes effect all the same, since that is how a host makes room.
    tick(2 * DAY, keep=1)
    assert days_in(folder) == ["06-02"]
    assert re.search("has 100 MB free.* needs 100 MB", last_failure(sample_file).cause)


def test_a_failure_whose_cause_found_no_room_is_put_down_to_the_disk(sample_file):
    sample_file.with_name("kabale.db-backup-failed").touch()
    assert last_failure(sample_file).cause == "The disk was full."


def test_a_folder_that_cannot_be_made_is_reported(sample_file, folder, tick):
    folder.write_text("In the way")
    tick()
    assert f"Cannot keep copies in {folder}" in last_failure(sample_file).cause


def test_a_killed_copy_is_cleared_and_a_running_one_is_not(sample_file, folder, tick):
    folder.mkdir()
    with copying.checked_copy(sample_file, bound_for=folder / "mine.db") as running:
        killed = [
            shutil.copytree(running.parent, place / ".kabale-killed")
            for place in (folder, sample_file.parent)
        ]
        tick()
        assert [each.exists() for each in (running, *killed)] == [True, False, False]
