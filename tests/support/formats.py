"""The sample database as each release stored it, on SQLite or on PostgreSQL."""

import gzip
import json
import tempfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import NullPool, create_engine, inspect

from app.folders import MIGRATIONS
from app.store.urls import file_of
from tests.support.files import url_of
from tests.support.records import DATA

_COUNTED_TABLES = (
    "SELECT table_name, pg_get_serial_sequence(table_name, 'id') FROM information_schema.columns"
    " WHERE table_schema = 'public' AND starts_with(column_default, 'nextval')"
)


@contextmanager
def connected(url):
    with create_engine(url, poolclass=NullPool).begin() as tx:
        yield tx


def load_format(url, revision):
    """PostgreSQL is migrated as far as that revision, and then given the SQLite fixture's rows."""
    if file := file_of(url):
        file.write_bytes(gzip.decompress((DATA / f"format-{revision}.db.gz").read_bytes()))
        return
    with tempfile.TemporaryDirectory() as folder:
        load_format(fixture := url_of(Path(folder, "fixture.db")), revision)
        tables = rows_of(fixture)
    del tables["alembic_version"]
    with connected(url) as tx:
        config = Config(attributes={"connection": tx})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision)
        # Foreign keys are then not checked, so the tables can come in any order.
        tx.exec_driver_sql("SET LOCAL session_replication_role = replica")
        for name, rows in tables.items():
            if rows:
                statement = f"COPY {name} ({_quoted(rows[0])}) FROM STDIN"
                with tx.connection.cursor().copy(statement) as copy:
                    for row in rows:
                        copy.write_row(list(row.values()))
        for name, sequence in tx.exec_driver_sql(_COUNTED_TABLES).all():
            tx.exec_driver_sql(f"SELECT setval('{sequence}', max(id)) FROM {name}")


def rows_of(url):
    """All that a database of any format holds, as SQLite stores it, in an order that both share."""
    with connected(url) as tx:
        return {name: _rows_in(tx, name) for name in inspect(tx).get_table_names()}


def _rows_in(tx, table):
    rows = tx.exec_driver_sql(f"SELECT * FROM {table}").mappings()
    return sorted(({name: _as_in_sqlite(row[name]) for name in row} for row in rows), key=repr)


def _as_in_sqlite(value):
    match value:
        case bool():
            return int(value)
        case date():
            return value.isoformat()
        case dict() | list():
            return json.dumps(value)
    return value


def _quoted(names):
    return ", ".join(f'"{name}"' for name in names)


def add_player(tx):
    """The id that a newcomer gets, in a database of any format."""
    values = "(name, chose_name, hidden, created_at) VALUES ('New', true, false, 0)"
    return tx.exec_driver_sql(f"INSERT INTO players {values} RETURNING id").scalar()
