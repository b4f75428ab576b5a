"""Bringing a database to this release's format: once, and wholly or not at all."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, func, select

from app.errors import HostError
from app.folders import MIGRATIONS
from app.store import copying, sqlite_file
from app.store.database import WAIT_SECONDS, Database, describe, explaining_faults, open_engine

# Any number will do, as long as every replica asks for the same lock.
_ADVISORY_LOCK = int.from_bytes(b"kabale")
_LONGEST_MIGRATION_MILLIS = 600_000


def migrate(url: URL) -> Path | None:
    """Returns the copy that was made of an SQLite file in an older format."""
    engine = open_engine(url)
    try:
        with explaining_faults(url):
            if url.get_backend_name() == "sqlite":
                return _migrate_sqlite(engine, Path(str(url.database)))
            _migrate_postgresql(engine)
            return None
    finally:
        engine.dispose()


def require_known(revision: str, where: object) -> None:
    if revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise HostError(
            f"{where} is in format {revision}, from a newer release of Kabale. It was left as"
            " it is. Upgrade Kabale, or restore a backup that this release made."
        )


def require_current(url: URL) -> None:
    """For commands that use the site's database, and should neither create nor upgrade it."""
    if url.get_backend_name() == "sqlite":
        file = Path(str(url.database))
        sqlite_file.require_existing(file)
        revision = sqlite_file.format_of(file)
    else:
        with closing(Database(url)) as db, db.read() as tx:
            revision = _revision(tx)
    if not _is_current(revision, describe(url)):
        raise HostError(f"{describe(url)} is not ready for this release. Run `kabale serve` first.")


def _is_current(revision: str | None, where: object) -> bool:
    if revision:
        require_known(revision, where)
    return revision == _scripts().get_current_head()


def _revision(tx: Connection) -> str | None:
    return MigrationContext.configure(tx).get_current_revision()


def _migrate_postgresql(engine: Engine) -> None:
    with engine.begin() as tx:
        # Replicas queue here. Those that follow the first find nothing left to do.
        tx.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        if not _is_current(_revision(tx), describe(engine.url)):
            _upgrade(tx)


def _migrate_sqlite(engine: Engine, file: Path) -> Path | None:
    sqlite_file.require_recent_library()
    sqlite_file.make_writable_folder(file)
    # Asked before anything is written, since even the switch to WAL changes the file.
    up_to_date = file.exists() and _is_current(sqlite_file.format_of(file), file)
    _switch_to_wal(file)
    if up_to_date:
        return None
    with engine.begin() as tx:
        # SQLite alters a table by dropping and remaking it, and a drop would cascade.
        tx.exec_driver_sql("PRAGMA foreign_keys = OFF")
        tx.exec_driver_sql(f"PRAGMA busy_timeout = {_LONGEST_MIGRATION_MILLIS}")
        tx.exec_driver_sql("BEGIN IMMEDIATE")
        revision = _revision(tx)
        if _is_current(revision, file):
            return None
        copy = None
        if revision:
            copy = sqlite_file.unused_name(file, f"format-{revision}")
            copying.copy(file, copy)
        _upgrade(tx)
        if orphan := tx.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise HostError(
                f"Upgrading {file} would leave rows of {orphan.table} without their"
                f" {orphan.parent}, so it was left as it is."
            )
        return copy


def _switch_to_wal(file: Path) -> None:
    """When two processes switch at once, SQLite fails one of them without waiting."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not sqlite_file.is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _upgrade(tx: Connection) -> None:
    config = _alembic_config()
    config.attributes["connection"] = tx
    command.upgrade(config, "head")


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_alembic_config())


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
