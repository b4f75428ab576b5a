"""Connections and transactions, alike for SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, Row, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from app.errors import HostError
from app.store.tables import write_probe

AnyRow = Row[*tuple[Any, ...]]

WAIT_SECONDS = 10


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = open_engine(url)
        # SQLite takes one writer at a time. Threads queue here, not in its sleep-and-retry loop.
        self._writer: AbstractContextManager[object] = nullcontext()
        if self.is_sqlite:
            self._writer = Lock()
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
        with self._writer, self.engine.begin() as tx:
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


def open_engine(url: URL) -> Engine:
    # Parameters are hidden so that no seed or token hash reaches a log through an exception.
    if url.get_backend_name() == "sqlite":
        # With no isolation level the driver leaves BEGIN to us.
        driver_options = {"timeout": WAIT_SECONDS, "isolation_level": None}
        return create_engine(url, connect_args=driver_options, hide_parameters=True)
    try:
        return create_engine(
            url,
            connect_args={"connect_timeout": 5, "tcp_user_timeout": WAIT_SECONDS * 1000},
            pool_pre_ping=True,
            pool_timeout=WAIT_SECONDS,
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
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        first_line = str(cause).partition("\n")[0]
        raise HostError(f"Cannot use the database {describe(url)}: {first_line}") from None


def upsert(tx: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT with the `on_conflict_…` methods, which each dialect spells for itself."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = NORMAL")
