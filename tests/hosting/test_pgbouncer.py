"""Behind a real PgBouncer in transaction mode, where no session belongs to one client."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from app.store.database import Database
from app.store.urls import read_url
from tests.support.files import invoke, url_of
from tests.support.pgbouncer import pooling
from tests.support.playing import start
from tests.support.site import running_site

LIMITS = (
    "SELECT current_setting('statement_timeout'),"
    " current_setting('idle_in_transaction_session_timeout')"
)


@pytest.fixture
def pooled(postgres_server):
    with pooling(postgres_server.new_database()) as url:
        yield url


def test_a_site_is_moved_there_and_played_and_prepares_no_statement(pooled, sample_file):
    def play(game):
        for _ in range(4):
            game = game.play("draw").play("undo")
        return game.state["step"]

    assert invoke(url_of(sample_file), "transfer", pooled).exit_code == 0
    with (
        running_site(database_url=pooled, is_prepared=True) as site,
        ThreadPoolExecutor(4) as threads,
    ):
        games = [start(site.client()) for _ in range(4)]
        assert list(threads.map(play, games)) == [8] * 4
        assert invoke(read_url(pooled), "status").exit_code == 0
        assert "Søren" in invoke(read_url(pooled), "player", "find", "Søren").output
        with psycopg.connect(pooled) as neighbour:
            assert neighbour.execute("SELECT name FROM pg_prepared_statements").fetchall() == []


def test_each_transaction_has_its_limits_and_leaves_none_behind(pooled):
    with closing(Database(read_url(pooled))) as db:
        for transaction in db.write, db.read:
            with transaction() as tx:
                assert tx.exec_driver_sql(LIMITS).one() == ("20s", "20s")
            with psycopg.connect(pooled) as neighbour:
                assert neighbour.execute(LIMITS).fetchone() == ("0", "0")
