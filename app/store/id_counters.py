"""The last id that each table gave out, which may be that of a row since deleted."""

from sqlalchemy import Connection, cast, column, func, inspect, select, table
from sqlalchemy.dialects.postgresql import REGCLASS

from app.store.tables import metadata

# SQLite counts only for tables with AUTOINCREMENT. The others go on from their highest id.
_sqlite_sequence = table("sqlite_sequence", column("name"), column("seq"))


def read(tx: Connection) -> dict[str, int]:
    """By table name, in a database of any format."""
    if tx.dialect.name == "sqlite":
        return {row.name: row.seq for row in tx.execute(select(_sqlite_sequence))}
    return {
        name: tx.scalar(select(func.pg_sequence_last_value(cast(sequence, REGCLASS)))) or 0
        for (_, name), key in inspect(tx).get_multi_pk_constraint().items()
        for part in key["constrained_columns"]
        if (sequence := tx.scalar(select(func.pg_get_serial_sequence(name, part)))) is not None
    }


def continue_from(tx: Connection, counters: dict[str, int]) -> None:
    """New ids will be above these, and above those of the rows that are there."""
    for name, counted in metadata.tables.items():
        if (key := counted.autoincrement_column) is None:
            continue
        last = max(counters.get(name, 0), tx.scalar(select(func.max(key))) or 0)
        if last and tx.dialect.name == "postgresql":
            tx.execute(select(func.setval(func.pg_get_serial_sequence(name, key.name), last)))
        elif last and counted.dialect_options["sqlite"]["autoincrement"]:
            tx.execute(_sqlite_sequence.delete().where(_sqlite_sequence.c.name == name))
            tx.execute(_sqlite_sequence.insert().values(name=name, seq=last))
