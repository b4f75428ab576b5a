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

from app.deadline import WAIT_SECONDS
from app.errors import HostError
from app.folders import MIGRATIONS
from app.store import copying, sqlite_file
from app.store.database import Database, describe, explaining_faults, open_engine
from app.store.sqlite_connections import is_busy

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
            with engine.begin() as tx:
                upgrade_within(tx)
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
            revision = revision_of(tx)
    if not is_current(revision, describe(url)):
        raise HostError(f"{describe(url)} is not ready for this release. Run `kabale serve` first.")


def is_current(revision: str | None, where: object) -> bool:
    if revision:
        require_known(revision, where)
    return revision == _scripts().get_current_head()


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
    config = _alembic_config()
    config.attributes["connection"] = tx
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


def _migrate_sqlite(engine: Engine, file: Path) -> Path | None:
    sqlite_file.require_recent_library()
    sqlite_file.make_writable_folder(file)
    # Asked before anything is written, since even the switch to WAL changes the file.
    up_to_date = file.exists() and is_current(sqlite_file.format_of(file), file)
    _switch_to_wal(file)
    if up_to_date:
        return None
    with engine.begin() as tx:
        # SQLite alters a table by dropping and remaking it, and a drop would cascade.
        tx.exec_driver_sql("PRAGMA foreign_keys = OFF")
        tx.exec_driver_sql(f"PRAGMA busy_timeout = {_LONGEST_MIGRATION_MILLIS}")
        tx.exec_driver_sql("BEGIN IMMEDIATE")
        revision = revision_of(tx)
        if not revision or is_current(revision, file):
            upgrade_within(tx)
            return None
        # It must be in place before the commit, which may yet fail. Each try takes the same name,
        # or a site that restarts and fails would fill the disk.
        pending = file.with_stem(f"{file.stem}-format-{revision}-pending")
        with copying.checked_copy(file, bound_for=pending) as copy:
            with explaining_faults(engine.url):
                upgrade_within(tx)
            copying.put_in_place(copy, pending)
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


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_alembic_config())


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
