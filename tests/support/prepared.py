"""Databases that are made once in a test run and then copied, so that a site starts quickly."""

import tempfile
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from app.contests import computer
from app.solver.computer_game import PlayAsComputer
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
    """For a real server, whose solver then finds the dailies proved and played."""
    now = datetime.now(UTC).isoformat()
    with tempfile.TemporaryDirectory() as folder:
        with running_site(now, data_dir=folder, database_url=None) as site:
            computer.catch_up(site.db, PlayAsComputer.run, site.now)
        return Path(folder, "kabale.db").read_bytes()
