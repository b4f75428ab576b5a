"""A lost database stops start-up, which says how to go on."""

import re
import shlex
import sqlite3
from contextlib import closing

import pytest

from app.clock import DAY
from app.errors import HostError
from app.hosting.daily_backups import back_up_if_due
from app.hosting.loss import refuse_if_lost
from app.store.migrate import migrate
from tests.support.files import contents, cut, dump, invoke, only_line, sql, url_of
from tests.support.playing import start
from tests.support.prepared import file_at_noon
from tests.support.sample import NOON
from tests.support.servers import kabale
from tests.support.site import running_site


def loss_of(url, folder):
    try:
        return refuse_if_lost(url, folder)
    except HostError as loss:
        return str(loss)


@pytest.fixture
def folder(sample_file):
    return sample_file.parent / "backups"


@pytest.fixture
def copies(sample_file, folder):
    for day in range(3):
        back_up_if_due(url_of(sample_file), folder, 7, NOON + day * DAY)
    return sorted(folder.iterdir())


def test_start_up_stops_with_a_command_that_restores_the_newest_good_copy(sample_file, copies):
    before = dump(sample_file)
    cut(copies[-1], 50_000)
    sample_file.unlink()

    line = only_line(kabale(sample_file.parent, "serve", "--port", 0))

    assert not sample_file.exists()
    words = shlex.split(re.search(r"`kabale (restore .*?)`", line)[1])
    assert words == ["restore", str(copies[-2])]
    assert line.strip() in invoke(url_of(sample_file), "status").output
    assert invoke(url_of(sample_file), *words).output == f"Restored {sample_file} from {words[1]}\n"
    assert dump(sample_file) == before


@pytest.mark.parametrize("has_header", [False, True])
def test_an_emptied_file_is_lost_too(sample_file, folder, copies, has_header):
    sample_file.write_bytes(b"")
    if has_header:
        sql(sample_file, "PRAGMA journal_mode = WAL")
    assert re.search(f"is empty.*{copies[-1].name}", loss_of(url_of(sample_file), folder))


def test_the_copy_made_before_an_upgrade_counts(sample_file, folder, add_migration):
    add_migration("\n    pass")
    copy = migrate(url_of(sample_file))
    sample_file.unlink()
    assert str(copy) in loss_of(url_of(sample_file), folder)


def test_a_backup_that_went_elsewhere_counts(sample_file, folder, tmp_path):
    invoke(url_of(sample_file), "backup", tmp_path / "mine.db")
    sample_file.unlink()
    assert "one of yours" in loss_of(url_of(sample_file), folder)


def test_a_first_start_is_no_loss_even_after_one_that_was_cut_short(tmp_path):
    file = tmp_path / "kabale.db"
    assert loss_of(url_of(file), tmp_path / "backups") is None
    with closing(sqlite3.connect(file)) as unfinished:
        unfinished.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (c); DROP TABLE t")
        assert loss_of(url_of(file), tmp_path / "backups") is None
    assert loss_of(url_of(file), tmp_path / "backups") is None


def test_a_log_without_its_database_counts(tmp_path):
    (tmp_path / "kabale.db-wal").write_bytes(b"The last moves")
    assert "is missing" in loss_of(url_of(tmp_path / "kabale.db"), tmp_path / "backups")


def test_what_a_restore_replaced_is_offered_only_for_want_of_another_copy(sample_file, folder):
    back_up_if_due(url := url_of(sample_file), folder, 7, NOON)
    (daily,) = folder.iterdir()
    replaced = sample_file.rename(sample_file.with_stem("kabale-before-restore-2026-06-02-1"))
    assert str(daily) in loss_of(url, folder)
    daily.unlink()
    assert str(replaced) in loss_of(url, folder)


def test_beginning_afresh_keeps_the_copies_and_the_log(sample_file, folder, copies):
    url, before = url_of(sample_file), contents(folder)
    sample_file.write_bytes(b"")
    sample_file.with_name("kabale.db-wal").write_bytes(b"The last moves")
    assert "kabale begin-afresh" in loss_of(url, folder)

    assert invoke(url, "begin-afresh").output == f"Made an empty site in {sample_file}\n"

    assert loss_of(url, folder) is None
    assert sql(sample_file, "SELECT * FROM players") == []
    assert contents(folder) == before
    (log,) = sample_file.parent.glob("kabale-lost-*.db-wal")
    assert log.read_bytes() == b"The last moves"


def test_beginning_afresh_never_replaces_a_site(sample_file):
    before = contents(sample_file.parent)
    assert "holds a site" in str(invoke(url_of(sample_file), "begin-afresh").exception)
    assert contents(sample_file.parent) == before


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_move_is_refused_while_the_file_is_not_the_one_that_was_opened(tmp_path, is_replaced):
    file, aside = tmp_path / "kabale.db", tmp_path / "aside.db"
    file.write_bytes(file_at_noon())
    with running_site(database_url=f"sqlite:///{file}", is_prepared=True) as site:
        game = start(site.client(), "danish-canfield", seed="1")
        file.rename(aside)
        if is_replaced:
            file.write_bytes(aside.read_bytes())
        assert game.send("draw").status_code == 503
        aside.replace(file)
        assert game.send("draw").status_code == 200
