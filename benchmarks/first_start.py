"""The CPU time that a new site spends until it is ready for a visitor, and then while idle."""

import time
from contextlib import closing

import psutil

from app.clock import system_clock
from app.jobs import pools, schedule
from app.play import deals
from app.store.database import Database
from benchmarks.servers import Server, kabale

IDLE_SECONDS = 130
LONGEST_SECONDS = 900


def spent(server: Server) -> float:
    """With its solver, and from the start of the process."""
    family: list[psutil.Process] = [server.process, *server.process.children()]
    return sum(sum(member.cpu_times()[:2]) for member in family)


def is_ready(db: Database) -> bool:
    has_first_deals = all(deals.in_pool(db, kind) for kind in pools.FIRST_KINDS)
    return has_first_deals and schedule.is_today_ready(db, system_clock())


def is_full(db: Database) -> bool:
    with db.read() as tx:
        kinds = pools.wanted(tx, system_clock())
    return all(deals.in_pool(db, kind) >= pools.POOL_SIZE for kind in kinds)


def main() -> None:
    give_up_at = time.monotonic() + LONGEST_SECONDS
    with kabale(at_rest=False) as server, closing(Database(server.database)) as db:
        for goal, is_reached in ("Ready for a visitor", is_ready), ("Pools full", is_full):
            while not is_reached(db):
                if time.monotonic() > give_up_at:
                    raise SystemExit(f"{goal}: not within {LONGEST_SECONDS} s")
                time.sleep(0.1)
            print(f"{goal} after {spent(server):.1f} s of CPU", flush=True)
        before = spent(server)
        time.sleep(IDLE_SECONDS)
        print(f"Idle: {(spent(server) - before) / IDLE_SECONDS:.2%} of a core")


if __name__ == "__main__":
    main()
