"""The two transactions of a command, which has no site around it: one to look, one to alter.

Whatever the database complains of in either becomes one line for the host.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import URL, Connection, StaticPool, create_engine

from app.deadline import WAIT_SECONDS
from app.store import sqlite_file
from app.store.database import explaining_faults, open_engine
from app.store.urls import file_of


@contextmanager
def looking_at(url: URL) -> Iterator[Connection]:
    """It makes no database, and leaves an SQLite file and its folder as they were."""
    if not (file := file_of(url)):
        with _connected(url) as tx:
            tx.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            tx.exec_driver_sql(f"SET LOCAL statement_timeout = '{WAIT_SECONDS}s'")
            yield tx
        return
    sqlite_file.require_existing(file)
    with explaining_faults(url), sqlite_file.reading(file) as connection:
        engine = create_engine(url, creator=lambda: connection, poolclass=StaticPool)
        with engine.connect() as tx:
            yield tx


@contextmanager
def altering(url: URL, seconds_for_a_lock: int = WAIT_SECONDS) -> Iterator[Connection]:
    """Rolled back unless the caller commits."""
    with _connected(url) as tx:
        if file_of(url):
            # SQLite alters a table by dropping and remaking it, and a drop would cascade.
            tx.exec_driver_sql("PRAGMA foreign_keys = OFF")
            tx.exec_driver_sql(f"PRAGMA busy_timeout = {seconds_for_a_lock * 1000}")
            tx.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            tx.exec_driver_sql(f"SET LOCAL lock_timeout = '{seconds_for_a_lock}s'")
        yield tx


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    with explaining_faults(url), ExitStack() as stack:
        engine = open_engine(url)
        stack.callback(engine.dispose)
        yield stack.enter_context(engine.connect())
