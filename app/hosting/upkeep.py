"""The background thread of each worker: deals, the computer's games, totals, backups, pruning."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from app.clock import DAY, Clock
from app.contests import computer
from app.daily import schedule, totals
from app.hosting import pruning
from app.hosting.daily_backups import back_up_if_due
from app.puzzles import puzzles
from app.settings import Settings
from app.solver.asking import Asker
from app.solver.questions import Priority
from app.solver.queue import SolverQueue
from app.store.database import FAULTS, Database, cause_of

_INTERVAL_SECONDS = 60
# Today's deals take a fraction of this, unless the machine is very busy.
_LONGEST_START_SECONDS = 4
_LONGEST_STOP_SECONDS = 1
# Then the other chores have their turn, and the next round goes on where this one ended.
_LONGEST_SEARCH_SECONDS = 60

log = logging.getLogger("kabale")


class Upkeep:
    def __init__(self, db: Database, solver: SolverQueue, settings: Settings, clock: Clock) -> None:
        self._db, self._solver, self._settings, self._clock = db, solver, settings, clock
        self._thread = Thread(target=self._run, name="upkeep", daemon=True)
        self._stopping = Event()

    def start(self) -> None:
        """Waits a moment for today's deals, so that the first visitor usually finds them."""
        self._thread.start()
        give_up_at = time.monotonic() + _LONGEST_START_SECONDS
        with _surviving_faults():
            while time.monotonic() < give_up_at:
                if schedule.is_today_ready(self._db, self._clock()):
                    return
                time.sleep(0.05)

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(_LONGEST_STOP_SECONDS)

    def _run(self) -> None:
        db, settings, now = self._db, self._settings, self._clock
        next_pruning = 0
        while not self._stopping.is_set():
            with _surviving_faults():
                schedule.prepare(db, self._asker().run, settings.timezone, now())
            with _surviving_faults():
                computer.catch_up(db, self._asker().run, now())
            with _surviving_faults():
                puzzles.prepare(db, self._asker(), now())
            with _surviving_faults():
                totals.catch_up(db)
            with _surviving_faults():
                back_up_if_due(settings.database, settings.backup_folder, settings.backups, now())
            if settings.prune_days and now() >= next_pruning:
                with _surviving_faults():
                    pruning.prune(db, idle_since=now() - settings.prune_days * DAY)
                    next_pruning = now() + DAY
            self._stopping.wait(_INTERVAL_SECONDS)

    def _asker(self) -> Asker:
        return Asker(self._solver, Priority.BACKGROUND).at_most(_LONGEST_SEARCH_SECONDS)


@contextmanager
def _surviving_faults() -> Iterator[None]:
    """Whatever fails is tried again in the next round."""
    try:
        yield
    except FAULTS as error:
        log.error("Upkeep could not use the database: %s", cause_of(error))
    except Exception:
        log.exception("Upkeep failed")
