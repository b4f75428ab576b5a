"""The daily deal: its day, its one attempt and its archive."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.clock import HOUR, MINUTE, to_datetime, to_millis
from app.daily import days, schedule
from app.engine.catalogue import GAMES
from app.hosting.upkeep import Upkeep
from app.solver.tasks import ProvenDeal, Sift
from app.store.tables import contests
from tests.support.pages import face_up, figures, links, piles, select, text, texts, values
from tests.support.playing import board, error, secret_seed, start, start_daily, win
from tests.support.servers import wait_for
from tests.support.site import NOON, StagedSolver

TODAY = "/daily/glenwood/2027-01-15"


def prepared(site):
    with site.db.read() as tx:
        query = contests.select().where(contests.c.game == "glenwood").order_by(contests.c.day)
        return tx.execute(query).all()


def offers(page):
    return [each.text() for each in select(page, ".today .actions .button")]


def other_days(page):
    return links(page, ".today .pager")


def any_seed(sift):
    return [ProvenDeal(sift.rules, sift.seeds[0], ())]


def test_everyone_gets_the_same_proven_deal_and_resumes_their_own_attempt(site, client):
    for name in "danish-canfield", "glenwood":
        first, other = start_daily(client, name), start_daily(site.client(), name)
        assert (first.state["daily"], first.state["proven"]) == ("2027-01-15", True)
        assert (first.state["piles"], first.id != other.id) == (other.state["piles"], True)
        first.play(first.state["legal"][0])
        assert client.post(f"/api/v1/daily/{name}").status_code == 200
        assert start_daily(client, name).state == first.state


def test_the_page_shows_only_backs_until_start_is_pressed(site, client):
    page = client.get("/daily/glenwood")
    assert not values(page, "data-card")
    assert (offers(page), text(page, ".promise")) == (["Start"], "Medium Proven winnable")
    assert text(page, ".today small").startswith("You get one attempt.")
    assert text(page, ".be-first") == "Nobody has played yet. Be the first."
    assert not select(page, ".pager, #unranked, [name=robots]")
    assert values(page, "data-seconds") == [str(12 * 60 * 60)]

    table = client.post("/daily/glenwood").headers["location"]
    game = start_daily(client)
    assert (table, piles(client.get(table))) == (game.page, face_up(game.state))
    assert client.post(TODAY).headers["location"] == table
    page = client.get("/daily/glenwood")
    assert (offers(page), select(page, ".today small, #unranked")) == (["Resume"], [])
    assert text(site.client().get("/daily/glenwood"), ".today .primary") == "Start"


def test_upkeep_prepares_a_week_ahead_from_secret_seeds(site):
    week = prepared(site)
    assert [deal.day for deal in week] == [date(2027, 1, day) for day in range(15, 23)]

    site.now += 24 * HOUR
    solver = StagedSolver()
    solver.takes_background_work = True
    solver.search = lambda task: any_seed(task) if isinstance(task, Sift) else None
    upkeep = Upkeep(site.db, solver, site.settings, lambda: site.now)
    upkeep.start()
    wait_for(lambda: len(prepared(site)) > len(week), "the next deal")
    solver.is_busy = True
    upkeep.stop()
    *kept, added = prepared(site)
    assert (kept, added.day) == (week, date(2027, 1, 23))
    assert re.fullmatch("[0-9a-f]{32}", added.seed)
    assert schedule.secret_seed() != schedule.secret_seed()


@pytest.mark.site(shared=True)
@pytest.mark.parametrize("day", ["2027-01-14", "2027-01-16", "20270115"])
def test_a_day_with_no_deal_or_in_the_future_is_not_found(client, day):
    ahead = {"Date": "Sat, 16 Jan 2027 12:00:00 GMT"}
    assert client.get(f"/daily/glenwood/{day}", headers=ahead).status_code == 404
    assert client.post(f"/daily/glenwood/{day}", headers=ahead).status_code == 404
    assert error(client.get(f"/api/v1/daily/glenwood/{day}/leaderboard")) == (404, "not_found")
    assert not client.cookies


@pytest.mark.site(shared=True)
def test_a_game_with_no_daily_deals_has_no_page_to_wait_at_and_no_archive(client):
    for reply in map(client.get, ("/daily/demon", "/daily/demon/archive")):
        assert (reply.status_code, "Retry-After" in reply.headers) == (404, False)


def test_a_win_after_midnight_goes_to_the_day_it_started(site, client):
    site.go_to("2027-01-15T23:59Z")
    game = start_daily(client).play("r1-f", "undo")
    site.go_to("2027-01-16T00:01Z")
    page = client.get("/daily/glenwood")
    assert game.page in values(page, "href")
    assert other_days(page) == {"15 Jan": TODAY, "Archive": "/daily/glenwood/archive"}
    # The page is fetched anew when the extra hour ends.
    assert values(page, "data-outdated-in") == [str(59 * 60.0)]
    assert site.client().post(TODAY).status_code == 404

    win(site, game)
    assert [entry["score"] for entry in board(site, "2027-01-15")] == [52]
    assert board(site, "2027-01-16") == []
    page = client.get("/daily/glenwood")
    assert figures(page, "Streak") == ["1"]
    assert "Start" in text(page)
    assert game.page not in values(page, "href")
    assert not values(page, "data-share-text")
    fresh = start_daily(client).state
    assert (fresh["daily"], fresh["step"]) == ("2027-01-16", 0)


def test_an_attempt_stops_counting_when_the_seal_lifts(site, client):
    game = start_daily(client)
    site.go_to("2027-01-16T00:59:59.999Z")
    game.play("r1-f", "undo")
    site.now += 1
    win(site, game)
    assert game.state["status"] == "won"
    assert [entry["score"] for entry in board(site)] == [1]
    assert figures(client.get("/daily/glenwood"), "Streak") == []


def test_once_its_day_is_over_only_an_attempt_with_just_finish_left_is_resumed(site):
    decided, unfinished = start_daily(site.client()), start_daily(site.client()).play("r1-f")
    win(site, decided, short_of=1)
    site.go_to("2027-01-16T01:00Z")
    assert offers(decided.client.get(TODAY)) == ["Resume", "Play it unranked", "Share"]
    assert offers(unfinished.client.get(TODAY)) == ["Play it unranked", "Share"]


def test_the_archive_lets_anyone_play_an_open_day_unranked(site, client):
    attempt = start_daily(client)
    link = f"/deal/glenwood/{secret_seed(site, attempt)}"
    site.go_to("2027-01-17T00:30Z")
    visitor = site.client()
    archive = visitor.get("/daily/glenwood/archive")
    assert [href for href in values(archive, "href") if href.startswith("/deal/")] == [link]
    assert texts(archive, "tbody tr") == [
        "17 Jan 2027 Hard – Today",
        "16 Jan 2027 Medium – Opens soon",
        "15 Jan 2027 Medium – Play",
    ]
    assert "/daily/danish-canfield/archive" in values(archive, "href")
    page = visitor.get(TODAY)
    assert link in values(page, "href")
    assert other_days(page)["16 Jan"] == "/daily/glenwood/2027-01-16"
    assert text(page, ".be-first") == "Nobody played this day."
    assert (offers(page), select(page, ".today small")) == (["Play it unranked"], [])
    # Its countdown is to the end of today, and not of its own day.
    until_midnight = 23.5 * 60 * 60
    assert values(page, "data-seconds") == [str(int(until_midnight))]
    assert values(page, "data-outdated-in") == [str(until_midnight)]
    assert (values(page, "hx-get"), values(page, "hx-select")) == ([TODAY], ["main"])
    assert piles(visitor.get(link)) == face_up(attempt.state)

    again = start(visitor, "glenwood", seed=attempt.reload()["seed"])
    win(site, again)
    assert (again.state["daily"], board(site)) == (None, [])


def test_a_deal_that_was_never_rated_claims_no_level(site, client):
    with site.db.write() as tx:
        tx.execute(contests.update().values(level=None))
    assert text(client.get(TODAY), ".promise") == "Proven winnable"
    assert text(client.get("/daily/glenwood/archive"), "tbody th") == "15 Jan 2027"


def test_the_archive_pages_back_through_older_days(site, client, monkeypatch):
    monkeypatch.setattr("app.daily.service._ARCHIVE_DAYS", 2)
    site.go_to("2027-01-18T12:00Z")
    newest = client.get("/daily/glenwood/archive")
    oldest = client.get(select(newest, "a[rel=next]")[0].attributes["href"])
    assert re.findall(r'href="/daily/glenwood/2027-01-(\d+)', newest.text) == ["18", "17"]
    assert re.findall(r'href="/daily/glenwood/2027-01-(\d+)', oldest.text) == ["16", "15"]
    assert not select(oldest, "a[rel=next]")


def test_the_archive_stays_open_while_today_waits_for_its_deal(site, client):
    site.now += 9 * 24 * HOUR
    assert client.get("/daily/glenwood").status_code == 404
    assert TODAY in values(client.get("/daily/glenwood/archive"), "href")
    assert values(client.get("/daily/glenwood/2027-01-22"), "data-seconds") == ["0"]
    with site.db.read() as tx:
        assert not days.in_month(tx, GAMES["glenwood"], "2027-01", site.now).is_over
    site.go_to("2027-01-24T12:01Z")
    assert start_daily(client).state["daily"] == "2027-01-24"


@pytest.mark.site(timezone="Europe/Copenhagen", now="2027-01-15T22:59Z")
def test_the_day_changes_at_midnight_in_the_hosts_zone(site, client):
    assert start_daily(client).state["daily"] == "2027-01-15"
    site.now += MINUTE
    assert start_daily(client).state["daily"] == "2027-01-16"


@pytest.mark.parametrize(
    ("old_zone", "new_zone"),
    [
        ("UTC", "Pacific/Kiritimati"),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati"),
        ("Pacific/Kiritimati", "Pacific/Pago_Pago"),
    ],
)
def test_a_change_of_zone_reopens_no_day_and_leaves_no_gap(site, old_zone, new_zone):
    with site.db.write() as tx:
        tx.execute(contests.delete())
    for moment in NOON, "2027-01-16T13:00Z":
        site.now = to_millis(datetime.fromisoformat(moment))
        schedule.prepare(site.db, any_seed, ZoneInfo(old_zone), site.now)
    opened = [deal for deal in prepared(site) if deal.opens_at <= site.now]

    schedule.prepare(site.db, any_seed, ZoneInfo(new_zone), site.now)
    deals = prepared(site)
    assert deals[: len(opened)] == opened
    assert start_daily(site.client()).state["daily"] == str(opened[-1].day)
    assert [deal.opens_at for deal in deals[1:]] == [deal.closes_at for deal in deals[:-1]]
    assert min(deal.closes_at - deal.opens_at for deal in deals) >= HOUR
    last_closing = to_datetime(deals[-1].closes_at, ZoneInfo(new_zone))
    assert (last_closing.date() - deals[-1].day, last_closing.hour) == (timedelta(days=1), 0)


def test_a_change_of_zone_while_no_deal_is_open_leaves_no_overlap(site):
    with site.db.write() as tx:
        tx.execute(contests.delete().where(contests.c.day > date(2027, 1, 15)))
    schedule.prepare(site.db, any_seed, ZoneInfo("Europe/Copenhagen"), site.now + 13 * HOUR)
    yesterday, today, *_ = prepared(site)
    assert (today.day, today.opens_at) == (date(2027, 1, 16), yesterday.closes_at)


def test_today_is_ready_only_when_both_games_have_their_deal(site):
    assert schedule.is_today_ready(site.db, site.now)
    with site.db.write() as tx:
        tx.execute(contests.delete().filter_by(game="glenwood", day=date(2027, 1, 15)))
    assert not schedule.is_today_ready(site.db, site.now)
