"""Simultaneous changes to a club and to the standings.

They run on PostgreSQL, where writes overlap. SQLite takes them one at a time.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from sqlalchemy import event, select

from app.clubs import clubs
from app.daily import totals
from app.store import tables
from tests.support import prepared
from tests.support.challenges import from_game, merge
from tests.support.clubs import Club, standings
from tests.support.playing import named, start, start_daily, stored, win, winning_line
from tests.support.site import running_site

ROUNDS = 2


@pytest.fixture(scope="module")
def site(postgres_server):
    url = postgres_server.new_database(template=prepared.postgres_at_noon(postgres_server))
    with running_site(database_url=url, is_prepared=True, rate_limit=False) as running:
        yield running


def at_once(*calls):
    ready = Barrier(len(calls), timeout=60)

    def run(call):
        ready.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def statuses(*calls):
    return sorted(reply.status_code for reply in at_once(*calls))


def held_at_the_commit(site, table, change):
    """How many of the table's rows no other writer could lock, just before the change is stored."""
    held, ids = [], select(table.c.id)

    def look(_):
        free = other.scalars(ids.with_for_update(skip_locked=True)).all()
        held.append(len(other.scalars(ids).all()) - len(free))
        other.rollback()

    with site.db.engine.connect() as other:
        event.listen(site.db.engine, "commit", look)
        change()
        event.remove(site.db.engine, "commit", look)
    return max(held)


def test_a_change_to_a_clubs_members_holds_that_club_and_no_other(site):
    bo, cy, _ = site.client(), site.client(), Club(site.client())
    club = Club(site.client()).admit(bo, cy)
    for change in (
        partial(club.join, bo),
        partial(bo.post, f"{club.api}/leave"),
        partial(cy.post, "/me/delete"),
    ):
        assert held_at_the_commit(site, tables.clubs, change) == 1, change


def test_a_move_holds_its_challenge_and_a_recount_its_player(site):
    challenge = from_game(site, start(site.client(), "glenwood"))
    game = challenge.attempt(site.client())
    assert held_at_the_commit(site, tables.contests, partial(game.play, "r1-f")) == 1
    totals.catch_up(site.db)
    start_daily(site.client(), "danish-canfield").play("draw")
    assert held_at_the_commit(site, tables.players, partial(totals.catch_up, site.db)) == 1


def test_simultaneous_joins_keep_to_the_limits(site, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 3)
    monkeypatch.setattr(clubs, "MAX_CLUBS_EACH", 2)
    club, bo = Club(site.client()), named(site, "Bo")
    assert statuses(*[partial(club.join, bo)] * 3) == [200] * 3
    assert statuses(*(partial(club.join, site.client()) for _ in range(3))) == [200, 422, 422]
    assert len(club.names()) == 3
    others = [Club(site.client()) for _ in range(3)]
    assert statuses(*(partial(other.join, bo) for other in others)) == [200, 422, 422]


def test_a_club_goes_with_its_last_members_however_they_go(site):
    for _ in range(ROUNDS):
        ada, bo, cy, di = (site.client() for _ in range(4))
        club = Club(ada).admit(bo, cy, di)
        leaving = (partial(each.post, f"{club.api}/leave") for each in (ada, bo))
        deleting = (partial(each.post, "/me/delete") for each in (cy, di))
        assert statuses(*leaving, *deleting) == [204, 204, 303, 303]
        assert club.id not in str(stored(site)["clubs"])


def test_a_newcomer_either_inherits_a_club_that_is_being_left_or_finds_none(site):
    for _ in range(ROUNDS):
        club, bo = Club(site.client()), named(site, "Bo")
        joined, _ = at_once(partial(club.join, bo), partial(club.founder.post, f"{club.api}/leave"))
        assert joined.status_code in (200, 404)
        assert bo.get(club.api).status_code == joined.status_code


def test_a_member_who_is_removed_while_joining_again_or_merging_keeps_no_way_in(site):
    for _ in range(ROUNDS):
        bo, laptop = named(site, "Bo"), named(site, "Laptop")
        club = Club(site.client()).admit(bo)
        removed, joined, _ = at_once(
            partial(club.founder.post, f"{club.page}/remove/2"),
            partial(club.join, bo),
            partial(merge, bo, into=laptop),
        )
        assert (removed.status_code, joined.status_code in (200, 404)) == (303, True)
        assert len(club.names()) == 1
        assert club.link == joined.json().get("invite", club.link)


def test_moves_in_two_days_attempts_at_once_both_count(site):
    ada = named(site, "Ada")
    yesterdays = start_daily(ada)
    site.go_to("2027-01-16T00:10Z")
    games = yesterdays, start_daily(ada)
    at_once(*(partial(game.play, "r1-f", "undo") for game in games))
    winning = (partial(win, site, game) for game in games)
    at_once(*winning, lambda: [totals.catch_up(site.db) for _ in range(10)])
    moves = sum(1 + len(winning_line(site, game)) for game in games)
    assert standings(ada) == [
        {"rank": 1, "name": "Ada", "days": 2, "wins": 2, "score": 104, "moves": moves}
    ]
