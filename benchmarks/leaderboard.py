"""The leaderboard page with 100 and with 100,000 entries, for the player who comes last."""

import random
from functools import partial
from statistics import median
from time import perf_counter
from zoneinfo import ZoneInfo

from app.clock import HOUR, system_clock
from app.daily import days, schedule
from app.engine.catalogue import MAIN_GAMES
from app.people import players
from app.solver.tasks import Sift
from app.store import tables
from app.store.database import Database
from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Visitor

RULES = MAIN_GAMES[0]
TOKEN = "the-last-player"
VIEWS = 200


def store_entries(count: int, db: Database) -> None:
    now, chance = system_clock(), random.Random(1)
    schedule.prepare(db, Sift.run, ZoneInfo("UTC"), now)
    ids = range(1, count + 1)
    with db.write() as tx:
        today = {"contest_id": days.today(tx, RULES, now).id}
        game = {"game": RULES.name, "rules": "", "seed": "1", "redeals_used": 0, "proven": True}
        progress = {"score": 0, "best_score": 0, "created_at": now, "updated_at": now}
        tx.execute(
            tables.players.insert().values(created_at=now),
            [{"id": n, "name": f"Player {n}"} for n in ids],
        )
        tx.execute(tables.devices.insert().values(token_hash=players.digest(TOKEN), player_id=1))
        tx.execute(
            tables.games.insert().values(**today, **game, **progress),
            [{"id": f"{n:020x}", "player_id": n} for n in ids],
        )
        tx.execute(
            tables.attempts.insert().values(**today, has_moved=True, reached_at=now),
            [
                {
                    "player_id": n,
                    "game_id": f"{n:020x}",
                    "cards_left": 52 if n == 1 else chance.randrange(52),
                    "moves": chance.randrange(80, 300),
                    "millis": chance.randrange(HOUR),
                }
                for n in ids
            ],
        )


def view(site: Server) -> float:
    visitor, started = Visitor(site, TOKEN), perf_counter()
    page = visitor.request("GET", f"/daily/{RULES.name}")
    if b"Player 1<" not in page:
        raise RuntimeError("The viewer's own row is missing.")
    return (perf_counter() - started) * 1000


if __name__ == "__main__":
    with (
        servers.kabale(partial(store_entries, 100)) as small,
        servers.kabale(partial(store_entries, 100_000)) as large,
    ):
        views = [(view(small), view(large)) for _ in range(VIEWS)]
    few, many = map(median, zip(*views, strict=True))
    print(f"100 entries: {few:.1f} ms. 100,000 entries: {many:.1f} ms ({many / few:.1f}×)")
