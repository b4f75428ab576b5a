"""Writing to SQLite, which takes one writer at a time and syncs the disk at each commit.

A sync can take longer than many moves, so writes that are waiting in line share a transaction, and
the last of them commits it. Each can still fail alone, and none returns before the commit.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from time import monotonic
from typing import cast

from sqlalchemy import Connection, Engine, exc

from app.deadline import WAIT_SECONDS, turn_at
from app.store import sqlite_connections

# How long a transaction takes in more writes, while its first waits for an answer.
SECONDS_TO_JOIN = 0.05


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # Where the file is a link, its log is at the far end.
        self._file = Path(str(engine.url.database)).resolve()
        self._log = Path(f"{self._file}-wal")
        # A queue serves threads sooner than SQLite's retries do.
        self._turn = Lock()
        self._in_line: set[object] = set()
        self._batch: _Batch | None = None
        self._as_first_written: os.stat_result | None = None
        # Kept from one write to the next, which spares each a turn at the pool.
        self._tx: Connection | None = None

    def close(self) -> None:
        with turn_at(self._turn):
            if self._tx:
                self._tx.close()
            self._tx = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        self._in_line.add(place := object())
        batch = None
        try:
            with turn_at(self._turn):
                self._in_line.remove(place)
                batch = self._open_batch()
                try:
                    with batch.part() as tx:
                        yield tx
                finally:
                    if not self._in_line or monotonic() > batch.closes_at:
                        self._commit(batch)
        finally:
            self._in_line.discard(place)
            # A refusal waits too, since it may rest on what an earlier write has yet to commit.
            if batch:
                self._wait_for(batch)

    def _open_batch(self) -> "_Batch":
        if self._batch is None or self._batch.has_ended.is_set():
            self._require_the_same_file()
            self._tx = self._tx or self._engine.connect()
            self._batch = _Batch(self._tx)
            self._as_first_written = self._as_first_written or self._file.stat()
        return self._batch

    def _require_the_same_file(self) -> None:
        """SQLite would go on writing to a file that has been deleted, and say that all is well."""
        with suppress(FileNotFoundError):
            first = self._as_first_written
            if first is None or os.path.samestat(first, self._file.stat()):
                return
        cause = f"{self._file} was deleted or replaced while in use. Put it back, or restart."
        raise sqlite3.OperationalError(cause)

    def _wait_for(self, batch: "_Batch") -> None:
        # Not the request's deadline: a write that is about to be committed must not be refused.
        give_up_at = monotonic() + WAIT_SECONDS
        while not batch.has_ended.wait(SECONDS_TO_JOIN):
            # Whoever was next in line may have given up.
            if self._turn.acquire(blocking=False):
                try:
                    self._commit(batch)
                finally:
                    self._turn.release()
            elif monotonic() > give_up_at:
                raise exc.TimeoutError("a write that shared the transaction did not end in time")
        if batch.fault:
            raise batch.fault

    def _commit(self, batch: "_Batch") -> None:
        if not batch.has_ended.is_set():
            batch.commit()
            sqlite_connections.checkpoint_if_due(self._file, self._log)


class _Batch:
    """One transaction. Only the thread whose turn it is may use it."""

    def __init__(self, tx: Connection) -> None:
        self._tx = tx
        # Through SQLAlchemy, BEGIN and each savepoint would cost as much as a query.
        self._driver = cast(sqlite3.Connection, tx.connection.driver_connection)
        sqlite_connections.begin_writing(self._driver)
        tx.begin()
        self._is_empty = True
        self.closes_at = monotonic() + SECONDS_TO_JOIN
        self.has_ended = Event()
        # Why every write in it was lost.
        self.fault: BaseException | None = None

    @contextmanager
    def part(self) -> Iterator[Connection]:
        """One write, which an exception undoes. The first has no others to spare."""
        is_first, self._is_empty = self._is_empty, False
        if not is_first:
            self._mark("SAVEPOINT part")
        try:
            yield self._tx
        except BaseException as error:
            if is_first:
                self._end()
            elif not self._tx.invalidated and self._driver.in_transaction:
                self._mark("ROLLBACK TO part")
            else:
                # On a full disk, SQLite may roll back the whole transaction.
                self._end(error)
            raise
        if not is_first:
            self._mark("RELEASE part")

    def commit(self) -> None:
        try:
            self._tx.commit()
        except Exception as error:
            # The connection may still be in its transaction, so it must not be used again.
            self._tx.invalidate()
            self._end(error)
        else:
            self._end()

    def _mark(self, statement: str) -> None:
        try:
            self._driver.execute(statement)
        except Exception as error:
            self._end(error)
            raise

    def _end(self, fault: BaseException | None = None) -> None:
        self.fault = fault
        try:
            self._tx.rollback()
        finally:
            self.has_ended.set()
