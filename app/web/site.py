"""The application: its middleware, its routers, and what starts and stops with it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware import Middleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.middleware.errors import ServerErrorMiddleware

from app.clock import Clock, system_clock
from app.jobs.upkeep import Upkeep
from app.settings import Settings
from app.solver.queue import SolverQueue
from app.store.database import Database
from app.store.health import Health
from app.web import api, errors
from app.web.html.urls import Urls, path_prefix
from app.web.middleware.guards import CountFromArrival, GuardRequests
from app.web.middleware.mending import MendLinks
from app.web.middleware.proxy import BehindProxy
from app.web.middleware.security import SecurityHeaders
from app.web.routes import (
    challenges,
    club_challenges,
    club_members,
    clubs,
    daily,
    deals,
    devices,
    family,
    games,
    hints,
    home,
    lessons,
    me,
    new_deal,
    plumbing,
    replays,
    reviews,
    standings,
    stats,
    unfinished,
)
from app.web.solver_share import WaitingRoom
from app.web.visit import Services
from app.web.visitor.cookies import SendCookies
from app.web.visitor.limits import Limits

_PAGES = APIRouter()
# Routes are tried in order, so moves come first.
for area in (
    *(games, deals, hints, lessons),
    *(home, family, new_deal),
    *(unfinished, daily, challenges, replays, reviews),
    *(stats, me, devices, plumbing),
    *(standings, clubs, club_members, club_challenges),
):
    _PAGES.include_router(area.router)


@cache
def urls_under(prefix: str) -> Urls:
    """One for each prefix, since templates are compiled anew for each."""
    return Urls(prefix, _PAGES.routes)


def create_app(settings: Settings, solver: SolverQueue, clock: Clock = system_clock) -> FastAPI:
    """The database must already be migrated."""
    db = Database(settings.database)
    upkeep = Upkeep(db, solver, settings, clock)
    url = urls_under(path_prefix(settings.base_url))

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        try:
            await run_in_threadpool(upkeep.start)
            yield
        finally:
            # The solver goes first, so that upkeep does not wait for a search.
            solver.close()
            upkeep.stop()
            db.close()

    app = FastAPI(
        title="Kabale",
        version=version("kabale"),
        description=api.DESCRIPTION,
        lifespan=lifespan,
        # FastAPI's own docs pages load scripts from another site. Ours are in `plumbing`.
        openapi_url=None,
        redirect_slashes=False,
        strict_content_type=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys(errors.EXPECTED, errors.handle),
        middleware=[
            Middleware(BehindProxy, settings),
            Middleware(GZipMiddleware, compresslevel=6),
            Middleware(SecurityHeaders),
            # FastAPI's own stands outermost, where it would miss the prefix and the headers.
            Middleware(ServerErrorMiddleware, errors.handle),
            Middleware(GuardRequests),
            Middleware(MendLinks, url.prefix),
            Middleware(CountFromArrival),
            Middleware(SendCookies),
        ],
    )
    limits = Limits(settings.rate_limit)
    app.state.services = Services(
        settings, clock, db, solver, WaitingRoom(), limits, Health(db), url
    )
    app.include_router(_PAGES, include_in_schema=False)
    app.include_router(api.router)
    return app
