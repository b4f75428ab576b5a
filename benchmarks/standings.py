"""A month's standings with 10,000 players a day, beside today's daily page with 100 entries."""

import random
from calendar import monthrange
from contextlib import closing
from datetime import UTC, date, datetime, time
from functools import partial
from statistics import median
from time import perf_counter
from typing import Annotated

import typer
from sqlalchemy import Connection, select

from app.clock import DAY, HOUR, system_clock, to_datetime, to_millis
from app.clubs.clubs import MAX_MEMBERS
from app.daily import days, totals
from app.store import tables
from app.store.database import Database, upsert
from benchmarks import servers
from benchmarks.leaderboard import RULES, TOKEN, store_entries
from benchmarks.servers import Server
from benchmarks.visitor import Visitor

PLAYERS_A_DAY = 10_000
CLUB = "c" * 20
VIEWS = 100
# About as many as score in a minute, after which the site counts them.
UNCOUNTED = 100
PAGES = {
    "Everyone's standings": f"/standings/{RULES.name}",
    f"The standings of a club of {MAX_MEMBERS}": f"/standings/{RULES.name}?club={CLUB}",
    "That club's page": f"/club/{CLUB}",
}


def store_month(players: int, db: Database) -> None:
    """A whole month's attempts. The viewer is last today and in the month."""
    store_entries(PLAYERS_A_DAY, db)
    now, chance = system_clock(), random.Random(1)
    today = to_datetime(now, UTC).date()
    with db.write() as tx:
        tx.execute(
            tables.players.insert().values(created_at=now),
            [{"id": n, "name": f"Player {n}"} for n in range(PLAYERS_A_DAY + 1, players + 2)],
        )
        for day in range(1, monthrange(today.year, today.month)[1] + 1):
            if day != today.day:
                store_day(
                    tx,
                    today.replace(day=day),
                    chance.sample(range(2, players + 2), PLAYERS_A_DAY),
                    chance,
                )
        tx.execute(tables.attempts.update().values(uncounted=True))
    totals.catch_up(db)
    members = [1, *chance.sample(range(2, PLAYERS_A_DAY), MAX_MEMBERS - 1)]
    with db.write() as tx:
        club = {"id": CLUB, "name": "Office", "invite": "i" * 32, "admitted": MAX_MEMBERS}
        tx.execute(tables.clubs.insert().values(**club, created_at=now))
        tx.execute(
            tables.memberships.insert().values(club_id=CLUB, joined_at=now),
            [{"player_id": player, "number": n} for n, player in enumerate(members, start=1)],
        )


def store_day(tx: Connection, day: date, players: list[int], chance: random.Random) -> None:
    """Each attempt borrows one of today's games, which the standings never read."""
    deal = {"game": RULES.name, "day": day}
    opens_at = to_millis(datetime.combine(day, time(), UTC))
    hours = {"opens_at": opens_at, "closes_at": opens_at + DAY}
    tx.execute(
        upsert(tx, tables.contests).values(**deal, **hours, seed=str(day)).on_conflict_do_nothing()
    )
    contest_id = tx.scalar(select(tables.contests.c.id).filter_by(**deal))
    tx.execute(
        tables.attempts.insert().values(contest_id=contest_id, has_moved=True, reached_at=0),
        [
            {
                "player_id": player,
                "game_id": f"{n:020x}",
                "cards_left": max(chance.randrange(-28, RULES.winning_score), 0),
                "moves": chance.randrange(80, 300),
                "millis": chance.randrange(HOUR),
            }
            for n, player in enumerate(players, start=1)
        ],
    )


def mark_uncounted(db: Database) -> None:
    with db.write() as tx:
        today = days.today(tx, RULES, system_clock())
        marking = tables.attempts.update().filter_by(contest_id=today.id).values(uncounted=True)
        tx.execute(marking.where(tables.attempts.c.player_id <= UNCOUNTED))


def view(site: Server, path: str) -> float:
    visitor, started = Visitor(site, TOKEN), perf_counter()
    if b"Player 1<" not in visitor.request("GET", path):
        raise RuntimeError("The viewer's own row is missing.")
    return (perf_counter() - started) * 1000


def main(
    players: Annotated[
        int, typer.Option(min=PLAYERS_A_DAY, help="How many each day's players are drawn from.")
    ] = 50_000,
) -> None:
    with (
        servers.kabale(partial(store_entries, 100)) as small,
        servers.kabale(partial(store_month, players)) as large,
        closing(Database(large.database)) as db,
    ):
        pages = [(small, f"/daily/{RULES.name}"), *((large, path) for path in PAGES.values())]
        views = []
        for _ in range(VIEWS):
            mark_uncounted(db)
            views.append([view(*page) for page in pages])
    small_page, *others = map(median, zip(*views, strict=True))
    print(f"The daily page with 100 entries: {small_page:.1f} ms")
    for name, millis in zip(PAGES, others, strict=True):
        print(f"{name}: {millis:.1f} ms ({millis / small_page:.1f}×)")


if __name__ == "__main__":
    typer.run(main)
