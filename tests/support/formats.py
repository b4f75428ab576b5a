"""The sample database as each release stored it, on SQLite or on PostgreSQL."""

import gzip
import tempfile
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, MetaData, NullPool, create_engine, func, select

from app.folders import MIGRATIONS
from tests.support.files import url_of
from tests.support.records import DATA

FORMATS = [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


@contextmanager
def connected(url):
    with create_engine(url, poolclass=NullPool).begin() as tx:
        yield tx


def load_format(url, revision):
    """PostgreSQL is migrated as far as that revision, and then given the SQLite fixture's rows."""
    fixture = gzip.decompress((DATA / f"format-{revision}.db.gz").read_bytes())
    if url.get_backend_name() == "sqlite":
        Path(url.database).write_bytes(fixture)
        return
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "fixture.db")).write_bytes(fixture)
        rows = rows_of(url_of(file))
    with connected(url) as tx:
        config = Config(attributes={"connection": tx})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision)
        for table in _tables(tx):
            if table.name == "alembic_version" or not rows[table.name]:
                continue
            tx.execute(table.insert(), rows[table.name])
            if (key := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, key.name)
                tx.execute(select(func.setval(sequence, func.max(key))))


def rows_of(url):
    """All that a database of any format holds, in an order that both kinds share."""
    with connected(url) as tx:
        return {
            table.name: sorted(map(dict, tx.execute(select(table)).mappings()), key=repr)
            for table in _tables(tx)
        }


def add_player(tx):
    """The id that a newcomer gets, in a database of any format."""
    (players,) = (table for table in _tables(tx) if table.name == "players")
    like_ada = tx.execute(select(players).where(players.c.name == "Ada").limit(1)).one()._asdict()
    del like_ada["id"]
    return tx.execute(players.insert(), like_ada).inserted_primary_key.id


def _tables(tx):
    stored = MetaData()
    stored.reflect(tx)
    for table in stored.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = True
    return stored.sorted_tables
