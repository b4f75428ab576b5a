"""Whether a move could be stored. Anyone may ask, so asking has to be cheap."""

import math
import secrets
from threading import Lock
from time import monotonic

from sqlalchemy import select

from app.deadline import turn_at
from app.store.database import Database
from app.store.tables import write_probe

SECONDS_BETWEEN_WRITES = 1.0
# Several pages, so that the room left in one is not enough.
_FILLER_BYTES = 24_000


class Health:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._prober = Lock()
        self._wrote_at = -math.inf

    def check(self) -> None:
        """Raises if the database is unwell. Reads still work on a full disk, so it must write."""
        with turn_at(self._prober):
            if not self._has_just_written():
                self._write()
                return
        with self._db.read() as tx:
            tx.execute(select(write_probe))

    def _has_just_written(self) -> bool:
        is_recent = monotonic() - self._wrote_at < SECONDS_BETWEEN_WRITES
        return is_recent and self._wrote_at > self._db.failed_at

    def _write(self) -> None:
        with self._db.write() as tx:
            # Random, because PostgreSQL would compress a pattern to almost nothing.
            tx.execute(write_probe.insert().values(filler=secrets.token_urlsafe(_FILLER_BYTES)))
            tx.execute(write_probe.delete())
        self._wrote_at = monotonic()
