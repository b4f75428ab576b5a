"""Bringing a database to this release's format: once, and wholly or not at all."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select

from app.deadline import WAIT_SECONDS
from app.errors import HostError
from app.folders import MIGRATIONS
from app.store import copying, sqlite_file
from app.store.database import describe, explaining_faults
from app.store.sqlite_connections import is_busy
from app.store.transactions import altering, looking_at
from app.store.urls import file_of

# Newest first.
FORMATS = [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]

# Any number will do, as long as every replica asks for the same lock.
_ADVISORY_LOCK = int.from_bytes(b"kabale")
_LONGEST_MIGRATION_SECONDS = 600


def migrate(url: URL) -> Path | None:
    """Returns the copy that was made of an SQLite file in an older format."""
    if file := file_of(url):
        sqlite_file.require_recent_library()
        sqlite_file.make_writable_folder(file)
        with explaining_faults(url):
            # Asked before anything is written, since even the switch to WAL changes the file.
            is_up_to_date = file.exists() and is_current(sqlite_file.format_of(file), file)
            _switch_to_wal(file)
        if is_up_to_date:
            return None
    with altering(url, _LONGEST_MIGRATION_SECONDS) as tx:
        if file and (revision := revision_of(tx)) and not is_current(revision, file):
            return _upgrade_keeping_a_copy(tx, file, revision)
        upgrade_within(tx)
        tx.commit()
    return None


def require_current(url: URL) -> None:
    """For commands that use the site's database, and should neither create nor upgrade it."""
    with looking_at(url) as tx:
        revision = revision_of(tx)
    if not is_current(revision, describe(url)):
        raise HostError(f"{describe(url)} is not ready for this release. Run `kabale serve` first.")


def is_current(revision: str | None, where: object) -> bool:
    require_known(revision, where)
    return revision == FORMATS[0]


def require_known(revision: str | None, where: object) -> None:
    if revision and revision not in FORMATS:
        raise HostError(
            f"{where} is in format {revision}, from a newer release of Kabale. It was left as"
            " it is. Upgrade Kabale, or restore a backup that this release made."
        )


def revision_of(tx: Connection) -> str | None:
    return MigrationContext.configure(tx).get_current_revision()


def upgrade_within(tx: Connection) -> None:
    """Bring the database to this release's format. To commit or not is up to the caller."""
    where = describe(tx.engine.url)
    is_sqlite = tx.dialect.name == "sqlite"
    if not is_sqlite:
        # Replicas queue here. Those that follow the first find nothing left to do.
        tx.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    revision = revision_of(tx)
    if is_current(revision, where):
        return
    # A site that already has players in another encoding still opens. `status` tells its host.
    if not revision and (fault := encoding_fault(tx)):
        raise HostError(fault)
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    if is_sqlite and (orphan := tx.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise HostError(
            f"Upgrading {where} would leave rows of {orphan.table} without their"
            f" {orphan.parent}, so it was left as it is."
        )


def encoding_fault(tx: Connection) -> str | None:
    if tx.dialect.name == "sqlite":
        return None
    encoding = tx.scalar(select(func.current_setting("server_encoding")))
    if encoding == "UTF8":
        return None
    return (
        f"{describe(tx.engine.url)} is encoded in {encoding}, and players' names need UTF8."
        " Make a database with `createdb --encoding UTF8 --locale C --template template0 NAME`."
    )


def _upgrade_keeping_a_copy(tx: Connection, file: Path, revision: str) -> Path:
    # It must be in place before the commit, which may yet fail. Each try takes the same name,
    # or a site that restarts and fails would fill the disk.
    pending = file.with_stem(f"{file.stem}-format-{revision}-pending")
    with copying.checked_copy(file, bound_for=pending) as copy:
        with explaining_faults(tx.engine.url):
            upgrade_within(tx)
        copying.put_in_place(copy, pending)
    tx.commit()
    return pending.rename(sqlite_file.unused_name(file, f"format-{revision}"))


def _switch_to_wal(file: Path) -> None:
    """When two processes switch at once, SQLite fails one of them without waiting."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
