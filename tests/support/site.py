"""The site in this process, with a clock that the test sets.

Its upkeep does not run, since a round at a moment of its own would change rows under a test.
"""

from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import event, select
from sqlalchemy.util import LRUCache

from app.cli.serve import listen
from app.clock import to_millis
from app.daily import schedule
from app.play import positions
from app.settings import Settings
from app.solver.questions import Priority
from app.solver.queue import SolverQueue
from app.store.migrate import migrate
from app.store.tables import proven_deals
from app.store.urls import file_of
from app.web.site.application import create_app
from tests.support.files import url_of
from tests.support.loop import Direct, answering
from tests.support.proofreading import proofread
from tests.support.shelf import Shelf

NOON = "2027-01-15T12:00Z"

_first_routes = []
_first_engines = {}


def share_routes(app):
    """FastAPI would analyse the API's anew for each site, though they hold nothing of its own."""
    if not _first_routes:
        _first_routes.extend(app.router.routes)
    app.router.routes = list(_first_routes)


def share_statements(engine):
    """SQLAlchemy would compile them anew for each site. It files them under the dialect."""
    first, compiled = _first_engines.setdefault(engine.name, (engine, LRUCache(2000)))
    engine.dialect = first.dialect
    engine.update_execution_options(compiled_cache=compiled)


def skip_syncing(connection, _record):
    """tests/hosting shows with real servers that what was answered is kept."""
    connection.execute("PRAGMA synchronous = OFF")


def upset_the_order(connection, _record):
    """An index would otherwise hide that a query forgot to ask for its order."""
    connection.execute("PRAGMA reverse_unordered_selects = ON")


class StagedSolver(SolverQueue):
    """The real queue, with a search to replace. It does background work only when told to."""

    def __init__(self):
        super().__init__(lambda task: self.search(task))
        self.search = lambda task: task.run()
        self.searches = 0
        self.is_busy = False
        self.takes_background_work = False

    def ask(self, question):
        is_background = question.priority is Priority.BACKGROUND
        self.searches += not is_background
        if not self.is_busy and (self.takes_background_work or not is_background):
            return super().ask(question)
        turned_away = Future()
        turned_away.set_result(None)
        return turned_away


class Site:
    def __init__(self, settings, now, url):
        self.settings, self.url = settings, url
        self.solver = StagedSolver()
        self.app = create_app(settings, self.solver, lambda: self.now)
        share_routes(self.app)
        self.db = self.app.state.services.db
        share_statements(self.db.engine)
        if self.db.is_sqlite:
            event.listen(self.db.engine, "connect", skip_syncing)
            event.listen(self.db.engine, "connect", upset_the_order)
        with self.db.read() as tx:
            self.shelf = Shelf(taken=tx.scalars(select(proven_deals.c.seed)))
        self.solver.search = self.shelf.run
        self.now = to_millis(datetime.fromisoformat(now))

    def client(self, headers=(), **options):
        """A new browser, with no cookies. It spares both sides gzip, unless it is told to ask."""
        headers = {"Accept-Encoding": "identity", **dict(headers)}
        options |= {"transport": Direct(self.app), "event_hooks": {"response": [proofread]}}
        return httpx.Client(base_url=self.url, headers=headers, **options)

    def go_to(self, moment):
        """Set the clock, and prepare daily deals as the timer would have."""
        self.now = to_millis(datetime.fromisoformat(moment))
        schedule.prepare(self.db, self.shelf.run, self.settings.timezone, self.now)


@cache
def _empty_file():
    with TemporaryDirectory() as folder:
        migrate(url_of(file := Path(folder, "kabale.db")))
        return file.read_bytes()


def bring_up_to_date(url):
    """A first migration always makes the same file, so it is made once."""
    if (file := file_of(url)) and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_empty_file())
    else:
        migrate(url)


@contextmanager
def running_site(now=NOON, *, listener=None, is_prepared=False, **settings):
    """A database that `is_prepared` is migrated, and has its daily deals for `now`."""
    settings = Settings(**{"backups": 0, "database_url": None} | settings)
    if not is_prepared:
        bring_up_to_date(settings.database)
    # A real site starts in a new process, which remembers no positions.
    positions.forget_all()
    with ExitStack() as resources:
        listener = resources.enter_context(listener.dup() if listener else listen("127.0.0.1", 0))
        site = Site(settings, now, f"http://127.0.0.1:{listener.getsockname()[1]}")
        resources.callback(site.db.close)
        resources.enter_context(answering(listener, site.app))
        # It goes first, so that no request is left waiting for a search.
        resources.callback(site.solver.close)
        if not is_prepared:
            site.go_to(now)
        yield site
