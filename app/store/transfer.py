"""Copying every table into an empty database of either kind, in one transaction."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Table, exc, func, inspect, literal, select, sql, text
from sqlalchemy.dialects.postgresql import REGCLASS

from app.errors import HostError
from app.store import sqlite_file
from app.store.database import AnyRow, describe, explaining_faults
from app.store.migrate import require_current, revision_of, upgrade_within
from app.store.tables import metadata
from app.store.transactions import altering, looking_at
from app.store.urls import file_of

Batches = Iterator[Sequence[AnyRow]]

_ROWS_AT_ONCE = 2000
_OTHER_CLIENTS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)
# SQLite counts only for tables with AUTOINCREMENT. The others go on from their highest id.
_sqlite_sequence = sql.table("sqlite_sequence", sql.column("name"), sql.column("seq"))


def copy_database(source: URL, target: URL) -> dict[str, int]:
    """Returns the number of rows in each table. The source is left as it was."""
    old_file, new_file = file_of(source), file_of(target)
    if source == target or (old_file and new_file and old_file.resolve() == new_file.resolve()):
        raise HostError(f"{describe(target)} is the site's own database. Name an empty one.")
    with _held_source(source) as old:
        last_ids = _last_ids(old)
        # An older format is upgraded for our eyes only, since this is never committed.
        upgrade_within(old)
        return _copy(old, last_ids, target)


def copy_while_running(source: URL, file: Path) -> None:
    """One moment of a PostgreSQL database, as an SQLite file."""
    require_current(source)
    file.touch(mode=0o600)
    with looking_at(source) as old:
        _copy(old, _last_ids(old), URL.create("sqlite", database=str(file)))


def _copy(old: Connection, last_ids: dict[str, int], target: URL) -> dict[str, int]:
    with _empty_target(target) as new:
        rows = {
            table.name: _write(new, table, _read(old, table)) for table in metadata.sorted_tables
        }
        _continue_from(new, last_ids)
        if new.dialect.name == "postgresql":
            # Or the first queries would be planned for empty tables.
            new.exec_driver_sql(f"ANALYZE {_quoted(new, list(rows))}")
    return rows


@contextmanager
def _held_source(url: URL) -> Iterator[Connection]:
    """Nobody else can write until the end, so no move is left behind."""
    in_use = HostError(f"{describe(url)} is in use. Stop the site, then transfer.")
    if file := file_of(url):
        sqlite_file.require_existing(file)
        if sqlite_file.is_in_use(file):
            raise in_use
        sqlite_file.require_sound(file)
    with altering(url) as tx:
        if not revision_of(tx):
            raise HostError(f"{describe(url)} holds no site. Run this with the site's settings.")
        if not file:
            if _has_other_clients(tx):
                raise HostError(f"{in_use} A pooler's idle connections count too, so stop it.")
            _lock_tables(tx)
        yield tx


@contextmanager
def _empty_target(url: URL) -> Iterator[Connection]:
    """Commits on the way out. After a failure, not even an empty file is left."""
    with ExitStack() as on_failure:
        if file := file_of(url):
            sqlite_file.make_writable_folder(file)
            if not file.exists():
                for made in (file, sqlite_file.companion(file, "-journal")):
                    on_failure.callback(made.unlink, missing_ok=True)
        with altering(url) as tx:
            _require_no_rows(tx)
            upgrade_within(tx)
            if not file:
                _lock_tables(tx)
                # Again, since the locks may have waited for somebody who wrote.
                _require_no_rows(tx)
            yield tx
            tx.commit()
        on_failure.pop_all()


def _has_other_clients(tx: Connection) -> bool:
    for _ in range(10):
        if not tx.scalar(_OTHER_CLIENTS):
            return False
        time.sleep(sqlite_file.SECONDS_TO_LET_GO / 10)
        tx.execute(select(func.pg_stat_clear_snapshot()))
    return True


def _lock_tables(tx: Connection) -> None:
    names = [name for name in inspect(tx).get_table_names() if name in metadata.tables]
    tx.exec_driver_sql(f"LOCK TABLE {_quoted(tx, names)} IN EXCLUSIVE MODE")


def _require_no_rows(tx: Connection) -> None:
    for name in inspect(tx).get_table_names():
        any_row = select(literal(1)).select_from(sql.table(name)).limit(1)
        if name != "alembic_version" and tx.scalar(any_row):
            raise HostError(
                f"{describe(tx.engine.url)} already holds data, in its table {name}."
                " Name an empty database. Nothing was changed."
            )


def _read(tx: Connection, table: Table) -> Batches:
    with explaining_faults(tx.engine.url):
        yield from tx.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).partitions()


def _write(tx: Connection, table: Table, batches: Batches) -> int:
    if tx.dialect.name == "postgresql":
        _copy_in(tx, table, batches)
    else:
        for batch in batches:
            tx.execute(table.insert(), [row._asdict() for row in batch])
    return tx.execute(select(func.count()).select_from(table)).scalar_one()


def _copy_in(tx: Connection, table: Table, batches: Batches) -> None:
    """PostgreSQL's COPY is far faster than INSERT, but only the driver offers it."""
    statement = f"COPY {_quoted(tx, [table.name])} ({_quoted(tx, table.columns.keys())}) FROM STDIN"
    adapters = [each.type.dialect_impl(tx.dialect).bind_processor(tx.dialect) for each in table.c]
    try:
        with tx.connection.cursor().copy(statement) as copy:
            for batch in batches:
                for row in batch:
                    pairs = zip(adapters, row, strict=True)
                    copy.write_row([adapt(value) if adapt else value for adapt, value in pairs])
    except tx.dialect.loaded_dbapi.Error as error:
        raise exc.DBAPIError(statement, None, error) from None


def _quoted(tx: Connection, names: Sequence[str]) -> str:
    return ", ".join(map(tx.dialect.identifier_preparer.quote, names))


def _last_ids(tx: Connection) -> dict[str, int]:
    """The last id that each table gave out, which may be that of a row since deleted."""
    if tx.dialect.name == "sqlite":
        return {row.name: row.seq for row in tx.execute(select(_sqlite_sequence))}
    return {
        name: tx.scalar(select(func.pg_sequence_last_value(sql.cast(sequence, REGCLASS)))) or 0
        for (_, name), key in inspect(tx).get_multi_pk_constraint().items()
        for part in key["constrained_columns"]
        if (sequence := tx.scalar(select(func.pg_get_serial_sequence(name, part)))) is not None
    }


def _continue_from(tx: Connection, last_ids: dict[str, int]) -> None:
    """New ids will be above these, and above those of the rows that are there."""
    for name, counted in metadata.tables.items():
        if (key := counted.autoincrement_column) is None:
            continue
        last = max(last_ids.get(name, 0), tx.scalar(select(func.max(key))) or 0)
        if last and tx.dialect.name == "postgresql":
            tx.execute(select(func.setval(func.pg_get_serial_sequence(name, key.name), last)))
        elif last and counted.dialect_options["sqlite"]["autoincrement"]:
            tx.execute(_sqlite_sequence.delete().where(_sqlite_sequence.c.name == name))
            tx.execute(_sqlite_sequence.insert().values(name=name, seq=last))
