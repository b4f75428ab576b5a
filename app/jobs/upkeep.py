"""The background thread of each worker: daily deals, totals, backups, pruning and the pools."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from app.clock import DAY, MINUTE, Clock
from app.jobs import pools, pruning, schedule
from app.people import totals
from app.play import deals
from app.play.asking import Asker
from app.settings import Settings
from app.solver.process.queue import Priority, SolverQueue
from app.store.daily_backups import back_up_if_due
from app.store.database import FAULTS, Database, cause_of

_INTERVAL_SECONDS = 60
# Today's deals take a fraction of this, unless the machine is very busy.
_LONGEST_START_SECONDS = 4
_LONGEST_STOP_SECONDS = 1

log = logging.getLogger("kabale")


class Upkeep:
    def __init__(self, db: Database, solver: SolverQueue, settings: Settings, clock: Clock) -> None:
        self._db, self._solver, self._settings, self._clock = db, solver, settings, clock
        self._thread = Thread(target=self._run, name="upkeep", daemon=True)
        self._wanted = Event()
        self._stopping = False
        self._pools = pools.Pools(db)
        self._asked_for: set[deals.Kind] = set()
        self._next_adding_up = self._next_pruning = 0

    def start(self) -> None:
        """Waits a moment for today's deals, so that the first visitor usually finds them."""
        self._thread.start()
        give_up_at = time.monotonic() + _LONGEST_START_SECONDS
        with _surviving_faults():
            while not self._is_today_ready() and time.monotonic() < give_up_at:
                time.sleep(0.05)

    def restock(self, kind: deals.Kind) -> None:
        """A player has asked for such a deal, whether or not they got one."""
        self._asked_for.add(kind)
        self._wanted.set()

    def stop(self) -> None:
        self._stopping = True
        self._wanted.set()
        if self._thread.is_alive():
            self._thread.join(_LONGEST_STOP_SECONDS)

    def _run(self) -> None:
        chores = (
            self._prepare_for_a_first_visit,
            self._prepare_dailies,
            self._add_up,
            self._back_up,
            self._prune,
            self._fill_pools,
        )
        while not self._stopping:
            self._wanted.clear()
            for chore in chores:
                with _surviving_faults():
                    chore()
            self._wanted.wait(_INTERVAL_SECONDS)

    @property
    def _ask(self) -> deals.Run:
        return Asker(self._solver, self._db, self._clock(), Priority.BACKGROUND).run

    def _is_today_ready(self) -> bool:
        return schedule.is_today_ready(self._db, self._clock())

    def _prepare_for_a_first_visit(self) -> None:
        now = self._clock()
        schedule.prepare(self._db, self._ask, self._settings.timezone, now, only_today=True)
        for kind in pools.FIRST_KINDS:
            self._pools.top_up(self._ask, kind, now, size=1)

    def _prepare_dailies(self) -> None:
        schedule.prepare(self._db, self._ask, self._settings.timezone, self._clock())

    def _add_up(self) -> None:
        if (now := self._clock()) >= self._next_adding_up:
            totals.catch_up(self._db)
            self._next_adding_up = now + MINUTE

    def _back_up(self) -> None:
        settings = self._settings
        back_up_if_due(settings.database, settings.backup_folder, settings.backups, self._clock())

    def _prune(self) -> None:
        now = self._clock()
        if self._settings.prune_days and now >= self._next_pruning:
            pruning.prune(self._db, idle_since=now - self._settings.prune_days * DAY)
            self._next_pruning = now + DAY

    def _fill_pools(self) -> None:
        # One deal of each kind in turn, so that a hard one cannot starve the rest.
        with self._db.read() as tx:
            short = list(dict.fromkeys([*pools.wanted(tx, self._clock()), *self._asked_for.copy()]))
        while short and not self._stopping:
            short = [kind for kind in short if self._pools.top_up(self._ask, kind, self._clock())]
            # Filling empty pools can take many minutes.
            self._add_up()


@contextmanager
def _surviving_faults() -> Iterator[None]:
    """Whatever fails is tried again in the next round."""
    try:
        yield
    except FAULTS as error:
        log.error("Upkeep could not use the database: %s", cause_of(error))
    except Exception:
        log.exception("Upkeep failed")
