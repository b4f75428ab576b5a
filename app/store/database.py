"""Connections and transactions, alike for SQLite and PostgreSQL."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock, Semaphore
from time import monotonic
from typing import Any

from sqlalchemy import URL, Connection, Engine, Row, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite

from app import deadline
from app.deadline import WAIT_SECONDS as WAIT_SECONDS
from app.errors import HostError

AnyRow = Row[*tuple[Any, ...]]

# What is raised when the database is full, broken, out of reach or too busy.
FAULTS = (exc.DBAPIError, exc.TimeoutError)

MOST_CONNECTIONS = 15

# With no isolation level the driver leaves BEGIN to us.
_SQLITE_OPTIONS = {"timeout": WAIT_SECONDS, "isolation_level": None}
_POSTGRESQL_OPTIONS = {"connect_timeout": 5, "tcp_user_timeout": WAIT_SECONDS * 1000}


class Database:
    """Every wait here, for a connection, a lock or an answer, ends at the request's deadline."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = open_engine(url)
        # When a write last failed, by the monotonic clock.
        self.failed_at = -math.inf
        # The pool has a queue too, but with the same timeout for every caller.
        self._connections = Semaphore(MOST_CONNECTIONS)
        # SQLite takes one writer at a time. A queue serves threads sooner than its retries do.
        self._writer = Lock()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "checkout", _limit_sqlite_wait)
        else:
            from app.store.postgresql import connect

            event.listen(self.engine, "do_connect", connect)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """All its queries see the database as it was at the first."""
        with turn_at(self._connections), self.engine.connect() as tx:
            if self.is_sqlite:
                tx.exec_driver_sql("BEGIN")
            else:
                tx.execution_options(isolation_level="REPEATABLE READ")
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits on the way out, or rolls back on an exception."""
        try:
            with (
                turn_at(self._writer) if self.is_sqlite else nullcontext(),
                turn_at(self._connections),
                self.engine.begin() as tx,
            ):
                if self.is_sqlite:
                    # A read that later writes would fail at once if another worker had written.
                    tx.exec_driver_sql("BEGIN IMMEDIATE")
                yield tx
        except FAULTS:
            self.failed_at = monotonic()
            raise

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def turn_at(lock: "Lock | Semaphore") -> Iterator[None]:
    if not lock.acquire(timeout=deadline.seconds_left()):
        raise exc.TimeoutError("it was too busy to take the request in time")
    try:
        yield
    finally:
        lock.release()


def open_engine(url: URL) -> Engine:
    is_sqlite = url.get_backend_name() == "sqlite"
    try:
        return create_engine(
            url,
            connect_args=_SQLITE_OPTIONS if is_sqlite else _POSTGRESQL_OPTIONS,
            # Connections are kept, and the one used last is used next, while its cache is warm.
            pool_size=MOST_CONNECTIONS,
            max_overflow=0,
            pool_use_lifo=True,
            # A database server may have restarted since a connection was last used.
            pool_pre_ping=not is_sqlite,
            # So that no seed or token hash reaches a log through an exception.
            hide_parameters=True,
        )
    except ImportError:
        raise HostError(
            'KABALE_DATABASE_URL names PostgreSQL, which needs: pip install ".[postgres]"'
        ) from None


def describe(url: URL) -> str:
    """Where a database is, without the password that its URL may hold."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return address.render_as_string()


@contextmanager
def explaining_faults(url: URL) -> Iterator[None]:
    """For commands: what the database complains of becomes one line for the host."""
    try:
        yield
    except (*FAULTS, sqlite3.Error) as error:
        raise HostError(f"Cannot use the database {describe(url)}: {cause_of(error)}") from None


def cause_of(fault: Exception) -> str:
    """The driver's own complaint, in one line."""
    return str(getattr(fault, "orig", fault)).partition("\n")[0]


def upsert(tx: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT with the `on_conflict_…` methods, which each dialect spells for itself."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    _limit_sqlite_wait(connection)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = NORMAL")


def _limit_sqlite_wait(connection: sqlite3.Connection, *_pool_details: object) -> None:
    # In tenths of a second, so that the driver can reuse the statement.
    connection.execute(f"PRAGMA busy_timeout = {int(deadline.seconds_left() * 10) * 100}")
