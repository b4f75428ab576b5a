"""Connections and transactions, alike for SQLite and PostgreSQL."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore
from time import monotonic
from typing import Any

from sqlalchemy import URL, Connection, Engine, Row, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite

from app.deadline import WAIT_SECONDS, turn_at
from app.errors import HostError
from app.store import sqlite_connections
from app.store.sqlite_writer import Writer

AnyRow = Row[*tuple[Any, ...]]

# What is raised when the database is full, broken, out of reach or too busy.
FAULTS = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error)

MOST_CONNECTIONS = 15

# With no isolation level the driver leaves BEGIN to us.
_SQLITE_OPTIONS = {"timeout": WAIT_SECONDS, "isolation_level": None}
# PgBouncer may give each transaction another session, so nothing is prepared or set in one.
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "tcp_user_timeout": WAIT_SECONDS * 1000,
    "prepare_threshold": None,
}
# The server gives up too, or what we walked away from would keep its locks and its process.
_POSTGRESQL_LIMITS = (
    f"SET LOCAL statement_timeout = '{2 * WAIT_SECONDS}s';"
    f" SET LOCAL idle_in_transaction_session_timeout = '{2 * WAIT_SECONDS}s'"
)


class Database:
    """Every wait here, for a connection, a lock or an answer, ends at the request's deadline."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = open_engine(url)
        # When a write last failed, by the monotonic clock.
        self.failed_at = -math.inf
        # The pool has a queue too, but with the same timeout for every caller.
        # SQLite's writer has a queue of its own, and one connection is left for it.
        self._connections = Semaphore(MOST_CONNECTIONS - 1 if self.is_sqlite else MOST_CONNECTIONS)
        self._writer = Writer(self.engine) if self.is_sqlite else None
        if self._writer:
            self._write = self._writer.write
            event.listen(self.engine, "checkout", sqlite_connections.limit_wait)
        else:
            from app.store.postgresql import connect

            event.listen(self.engine, "do_connect", connect)
            self._write = self._write_postgresql

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """All its queries see the database as it was at the first."""
        with turn_at(self._connections), self.engine.connect() as tx:
            if self.is_sqlite:
                tx.exec_driver_sql("BEGIN")
            else:
                tx.execution_options(isolation_level="REPEATABLE READ")
                tx.exec_driver_sql(_POSTGRESQL_LIMITS)
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits to the disk on the way out, or rolls back on an exception."""
        try:
            with self._write() as tx:
                yield tx
        except FAULTS:
            self.failed_at = monotonic()
            raise

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self.engine.dispose()

    @contextmanager
    def _write_postgresql(self) -> Iterator[Connection]:
        with turn_at(self._connections), self.engine.begin() as tx:
            tx.exec_driver_sql(_POSTGRESQL_LIMITS)
            yield tx


def open_engine(url: URL) -> Engine:
    is_sqlite = url.get_backend_name() == "sqlite"
    try:
        engine = create_engine(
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
    if is_sqlite:
        event.listen(engine, "connect", sqlite_connections.configure)
    return engine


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
    except FAULTS as error:
        raise HostError(f"Cannot use the database {describe(url)}: {cause_of(error)}") from None


def cause_of(fault: Exception) -> str:
    """The driver's own complaint, in one line."""
    return str(getattr(fault, "orig", fault)).partition("\n")[0]


def upsert(tx: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT with the `on_conflict_…` methods, which each dialect spells for itself."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)
