"""Databases that are made once in a test run and then copied, so that a site starts quickly."""

import tempfile
from datetime import UTC, datetime
from functools import cache
from itertools import product
from pathlib import Path

from sqlalchemy import select

from app.engine.catalogue import MAIN_GAMES
from app.solver.puzzles.puzzle import DIFFICULTIES
from app.solver.reasons.reason import Kind
from app.store.tables import computer_games, contests, puzzles
from tests.support.site import running_site


@cache
def file_at_noon():
    """As `running_site` leaves it: migrated, with a week of daily deals."""
    with tempfile.TemporaryDirectory() as folder:
        with running_site(data_dir=folder, database_url=None):
            pass
        return Path(folder, "kabale.db").read_bytes()


@cache
def postgres_at_noon(server):
    """The same, as the name of a template."""
    url = server.new_database()
    with running_site(database_url=url):
        return url.rpartition("/")[2]


@cache
def file_of_today():
    with tempfile.TemporaryDirectory() as folder:
        fill_for_today(f"sqlite:///{folder}/kabale.db")
        return Path(folder, "kabale.db").read_bytes()


def fill_for_today(url):
    """For a real server. Stand-ins for puzzles and the computer's games keep it from searching."""
    now, labels = datetime.now(UTC).isoformat(), product(MAIN_GAMES, DIFFICULTIES, Kind)
    with running_site(now, database_url=url) as site, site.db.write() as tx:
        played = [{"contest_id": each} for each in tx.scalars(select(contests.c.id))]
        tx.execute(computer_games.insert().values(score=0, moves=0, stretches=[]), played)
        made = [
            {"id": str(number), "game": rules.name, "difficulty": difficulty, "kind": kind.value}
            for number, (rules, difficulty, kind) in enumerate(labels)
        ]
        tx.execute(puzzles.insert().values(puzzle={}, made_at=0), made)
