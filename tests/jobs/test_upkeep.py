"""The background thread, and the site before it has done its work."""

import pytest
from sqlalchemy import URL

from app.clock import DAY, system_clock
from app.engine.catalogue import GAMES
from app.jobs import pools, schedule, upkeep
from app.jobs.upkeep import Upkeep
from app.play.deals import Kind, in_pool
from app.settings import Settings
from app.solver.tasks import ProvenDeal
from app.store.database import Database
from tests.support.pages import text
from tests.support.playing import error, start
from tests.support.servers import wait_for
from tests.support.site import InlineSolver, running_site, sift_unrated


def test_a_database_fault_is_one_line_in_the_log_and_does_not_stop_start_up(tmp_path, caplog):
    db = Database(URL.create("sqlite", database=str(tmp_path / "missing" / "kabale.db")))
    chores = Upkeep(db, InlineSolver(), Settings(data_dir=tmp_path), system_clock)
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


def test_a_site_backs_itself_up(tmp_path):
    with running_site(data_dir=tmp_path, backups=1):
        (copy,) = wait_for(lambda: list(tmp_path.glob("backups/*.db")), "a copy")
    assert copy.name == "kabale-daily-2027-01-15.db"


def test_a_kind_of_which_no_deal_is_found_gets_a_rest(site):
    tasks, kind = [], Kind(GAMES["casino-canfield"])

    def in_vain(task):
        tasks.append(task)
        return []

    def searches_at(now):
        tasks.clear()
        assert not kept.top_up(in_vain, kind, now)
        return len(tasks)

    kept = pools.Pools(site.db)
    assert searches_at(site.now) > 0
    assert searches_at(site.now + pools.REST - 1) == 0
    assert searches_at(site.now + pools.REST) > 0


def test_a_full_pool_asks_for_no_search(site):
    kept, kind = pools.Pools(site.db), Kind(GAMES["storehouse"])
    added = [kept.top_up(sift_unrated, kind, site.now) for _ in range(pools.POOL_SIZE)]
    assert all(added)
    assert not kept.top_up(lambda task: pytest.fail("It searched."), kind, site.now)


def test_an_easy_deal_of_each_main_game_is_found_before_tomorrows_dailies(site):
    site.now += 30 * DAY
    solver, sought = InlineSolver(), []

    def search(task):
        sought.append("daily" if len(task.seeds[0]) == len(schedule.secret_seed()) else "pool")
        return [ProvenDeal(task.rules, task.seeds[0], line=(), level=task.level)]

    solver.search, solver.takes_background_work = search, True
    chores = Upkeep(site.db, solver, site.settings, lambda: site.now)
    chores.start()
    wait_for(lambda: len(sought) > 4, "five searches")
    chores.stop()
    assert sought[:5] == ["daily", "daily", "pool", "pool", "daily"]


def test_a_game_that_is_seldom_won_gets_a_short_search_and_then_a_pool(site, client):
    kind, sought = Kind(GAMES["casino-canfield"]), []

    def search(task):
        sought.append(task)
        is_found = site.solver.takes_background_work
        return [ProvenDeal(task.rules, task.seeds[0], line=(), level=task.level)] * is_found

    site.solver.search = search
    link = client.post("/new", data={"game": kind.rules.name}).headers["location"]
    assert link.endswith("#unproven")
    assert sum(task.seconds for task in sought) < 2

    site.solver.takes_background_work = True

    def has_a_pool():
        site.now += pools.REST
        site.app.state.services.upkeep.restock(Kind(GAMES["glenwood"]))
        return in_pool(site.db, kind)

    wait_for(has_a_pool, "a pool")
