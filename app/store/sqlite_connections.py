"""Connections to SQLite: their settings, the write lock, and checkpoints.

Most versions before 3.51.3 have the "WAL-reset bug": a checkpoint that overlaps another
connection's write can lose commits or damage the file. SQLite's automatic checkpoint runs just
after a commit has let go of the write lock, so it is turned off. Ours holds that lock, which keeps
out the writers of every process. The only other checkpoint is that of the last connection to
close, and SQLite locks the whole file for it.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from app import deadline

# About where SQLite would make its own checkpoint.
LONGEST_LOG_BYTES = 4_000_000


def configure(connection: sqlite3.Connection, _record: object = None) -> None:
    """For SQLAlchemy's `connect` event."""
    limit_wait(connection)
    # A commit returns once it is on the disk. On macOS, only a "full" sync gets it that far.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    # A log that starts over is cut back to this, so a longer one is due for a checkpoint.
    connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG_BYTES}")


def limit_wait(connection: sqlite3.Connection, *_pool_details: object) -> None:
    """For SQLAlchemy's `checkout` event."""
    _wait_at_most(connection, next(deadline.waits()))


def begin_writing(connection: sqlite3.Connection) -> None:
    """Takes the write lock now: a read that later writes would fail if another had written."""
    for seconds in deadline.waits():
        _wait_at_most(connection, seconds)
        try:
            connection.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if not is_busy(error):
                raise
            busy = error
    raise busy


def checkpoint_if_due(file: Path, log: Path) -> None:
    """Fold a long log into the file. If the lock or the room is lacking, the next write tries."""
    with suppress(OSError, sqlite3.Error):
        if log.stat().st_size <= LONGEST_LOG_BYTES:
            return
        # A connection cannot make a checkpoint inside its own transaction, so it takes two.
        with closing(sqlite3.connect(file)) as guard, closing(sqlite3.connect(file)) as worker:
            configure(guard)
            configure(worker)
            guard.execute("BEGIN IMMEDIATE")
            worker.execute("PRAGMA wal_checkpoint(PASSIVE)")


def is_busy(error: BaseException | None) -> bool:
    return isinstance(error, sqlite3.Error) and error.sqlite_errorname.startswith("SQLITE_BUSY")


def _wait_at_most(connection: sqlite3.Connection, seconds: float) -> None:
    # In tenths of a second, so that the driver can reuse the statement.
    connection.execute(f"PRAGMA busy_timeout = {int(seconds * 10) * 100}")
