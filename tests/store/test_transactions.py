"""What a transaction sees of others, on both databases."""

from contextlib import closing

from app.people import players
from app.store.database import Database
from app.store.transactions import altering
from tests.support.files import url_of


def test_a_read_sees_one_moment_however_many_queries_it_makes(migrated_database):
    with closing(Database(migrated_database)) as db:
        with db.write() as tx:
            player, _ = players.create(tx, now=0)
        with db.read() as reading:
            assert players.name_of(reading, player.id) == player.name
            with db.write() as tx:
                players.rename(tx, player.id, "Ada")
            assert players.name_of(reading, player.id) == player.name
        with db.read() as reading:
            assert players.name_of(reading, player.id) == "Ada"


def test_a_command_waits_for_sqlites_lock_as_long_as_it_says(sample_file):
    with altering(url_of(sample_file), seconds_for_a_lock=600) as tx:
        assert tx.exec_driver_sql("PRAGMA busy_timeout").scalar() == 600_000
