"""The site's database, for commands that work in it while the site may be running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.settings import load_settings
from app.store.database import Database, explaining_faults
from app.store.migrate import require_current


@contextmanager
def site_database() -> Iterator[Database]:
    url = load_settings().database
    with explaining_faults(url):
        require_current(url)
        with closing(Database(url)) as db:
            yield db
