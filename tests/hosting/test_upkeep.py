"""The background thread, and the site before it has done its work."""

from unittest.mock import Mock

import pytest
from sqlalchemy import URL

from app.clock import DAY, system_clock
from app.engine.catalogue import MAIN_GAMES
from app.hosting import upkeep
from app.hosting.upkeep import Upkeep
from app.settings import Settings
from app.store.database import Database
from tests.support.pages import text
from tests.support.playing import error, start
from tests.support.servers import wait_for
from tests.support.site import StagedSolver


def test_a_database_fault_is_one_line_in_the_log_and_does_not_stop_start_up(tmp_path, caplog):
    db = Database(URL.create("sqlite", database=str(tmp_path / "missing" / "kabale.db")))
    chores = Upkeep(db, StagedSolver(), Settings(data_dir=tmp_path), system_clock)
    chores.start()
    chores.stop()
    first = caplog.records[0]
    assert first.message == "Upkeep could not use the database: unable to open database file"
    assert first.exc_info is None


def test_a_site_whose_daily_is_not_ready_starts_says_so_and_plays(site, client, monkeypatch):
    site.now += 30 * DAY
    monkeypatch.setattr(upkeep, "_LONGEST_START_SECONDS", 0.05)
    starved = Upkeep(site.db, site.solver, site.settings, lambda: site.now)
    starved.start()
    starved.stop()

    page, call = client.get("/daily/glenwood"), client.post("/api/v1/daily/glenwood")
    assert "still being prepared" in text(page)
    assert (page.status_code, page.headers["refresh"]) == (404, "5")
    assert (error(call), call.headers["retry-after"]) == ((404, "not_found"), "5")
    assert "no daily deal of Rainbow" in text(client.get("/daily/rainbow"))
    assert start(client).play("draw").state["step"] == 1


def test_each_round_does_every_chore_though_all_fail_and_pruning_is_daily(site, monkeypatch):
    def record(name):
        def chore(*arguments, **named):
            done.append((name, *named.values()))
            if name == "back_up_if_due":
                site.now += DAY // 2
            if name != "pruning.prune":
                raise RuntimeError

        monkeypatch.setattr(f"app.hosting.upkeep.{name}", chore)
        return (name,)

    done, began = [], site.now
    names = "schedule.prepare", "computer.catch_up", "puzzles.prepare", "totals.catch_up"
    usual = [record(name) for name in (*names, "back_up_if_due")]
    record("pruning.prune")
    monkeypatch.setattr(upkeep, "_INTERVAL_SECONDS", 0.01)
    monkeypatch.setattr(upkeep.log, "exception", logged := Mock())
    chores = Upkeep(site.db, site.solver, site.settings, lambda: site.now)
    chores.start()
    wait_for(lambda: len(done) >= 17, "three rounds")
    chores.stop()
    first, second = (("pruning.prune", began + days * DAY - 90 * DAY) for days in (0.5, 1.5))
    assert done[:17] == [*usual, first, *usual, *usual, second]
    logged.assert_called_with("Upkeep failed")


@pytest.mark.site(prune_days=0, backups=3)
def test_a_start_waits_for_todays_deals_and_the_chores_follow_the_settings(site, monkeypatch):
    for module in "schedule", "computer", "puzzles", "totals":
        monkeypatch.setattr(upkeep, module, Mock())
    monkeypatch.setattr(upkeep, "back_up_if_due", back_up := Mock())
    monkeypatch.setattr(upkeep.pruning, "prune", prune := Mock())
    monkeypatch.setattr(upkeep, "_INTERVAL_SECONDS", 0.01)
    for limit in "_LONGEST_START_SECONDS", "_LONGEST_STOP_SECONDS":
        monkeypatch.setattr(upkeep, limit, 20)
    upkeep.schedule.is_today_ready.side_effect = [False, True]
    chores = Upkeep(site.db, site.solver, site.settings, lambda: site.now)
    chores.start()
    assert upkeep.schedule.is_today_ready.call_count == 2
    wait_for(lambda: back_up.call_count >= 2, "two rounds")
    chores.stop()
    assert back_up.call_args.args[1:] == (site.settings.data_dir / "backups", 3, site.now)
    assert upkeep.schedule.prepare.call_args.args[2] == site.settings.timezone
    prune.assert_not_called()
    assert not chores._thread.is_alive()


def test_todays_dailies_are_sought_first_and_at_their_level(site):
    site.now += 30 * DAY
    solver, sought = StagedSolver(), []
    solver.search = lambda task: sought.append((task.rules, task.level)) or site.shelf.run(task)
    solver.takes_background_work = True
    chores = Upkeep(site.db, solver, site.settings, lambda: site.now)
    chores.start()
    wait_for(lambda: len(sought) >= 4, "four searches")
    solver.close()
    chores.stop()
    from_sunday = [(rules, level) for level in ("hard", "easy") for rules in MAIN_GAMES]
    assert sought[:4] == from_sunday


def test_a_daily_that_is_never_found_does_not_keep_the_other_chores_waiting(site, monkeypatch):
    site.now += 30 * DAY
    monkeypatch.setattr(upkeep, "_LONGEST_START_SECONDS", 0)
    monkeypatch.setattr(upkeep, "_LONGEST_SEARCH_SECONDS", 0.05)
    solver, rounds = StagedSolver(), []
    solver.search, solver.takes_background_work = lambda _: [], True
    monkeypatch.setattr(upkeep.totals, "catch_up", rounds.append)
    chores = Upkeep(site.db, solver, site.settings, lambda: site.now)
    chores.start()
    assert wait_for(lambda: rounds, "the totals") == [site.db]
    chores.stop()
