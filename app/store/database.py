"""Connections and transactions, alike for SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, Row, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite

from app.errors import HostError
from app.store.tables import write_probe

AnyRow = Row[*tuple[Any, ...]]

# What is raised when the database is full, broken, out of reach or too busy.
FAULTS = (exc.DBAPIError, exc.TimeoutError)

WAIT_SECONDS = 10
MOST_CONNECTIONS = 15

# With no isolation level the driver leaves BEGIN to us.
_SQLITE_OPTIONS = {"timeout": WAIT_SECONDS, "isolation_level": None}
_POSTGRESQL_OPTIONS = {"connect_timeout": 5, "tcp_user_timeout": WAIT_SECONDS * 1000}


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = open_engine(url)
        self._writer = Lock()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self.engine.connect() as tx:
            if self.is_sqlite:
                tx.exec_driver_sql("BEGIN")
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits on the way out, or rolls back on an exception."""
        with self._turn_to_write() if self.is_sqlite else nullcontext(), self.engine.begin() as tx:
            if self.is_sqlite:
                # A read that turns into a write later fails at once if another worker has written.
                tx.exec_driver_sql("BEGIN IMMEDIATE")
            yield tx

    def check(self) -> None:
        """Raises unless a move could be stored. Reads alone still work on a full disk."""
        with self.write() as tx:
            tx.execute(write_probe.insert().values(filler="x" * 32_000))
            tx.execute(write_probe.delete())

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite takes one writer at a time. A queue serves threads sooner than its retries do."""
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise exc.TimeoutError(f"no turn to write came in {WAIT_SECONDS} seconds")
        try:
            yield
        finally:
            self._writer.release()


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
            pool_timeout=WAIT_SECONDS,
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
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = NORMAL")
