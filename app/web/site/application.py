"""The application: its middleware, and what starts and stops with it."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware import Middleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.middleware.errors import ServerErrorMiddleware

from app.clock import Clock, system_clock
from app.hosting.upkeep import Upkeep
from app.people.limits import Limits
from app.settings import Settings
from app.solver.queue import SolverQueue
from app.store.database import Database
from app.store.health import Health
from app.web.common import errors
from app.web.common.door import Door
from app.web.common.services import Services
from app.web.common.solver_share import WaitingRoom
from app.web.common.urls import Urls, path_prefix
from app.web.site import routes
from app.web.site.guards import GuardRequests
from app.web.site.proxy import BehindProxy
from app.web.site.security import SecurityHeaders

# Those that wait for the database together share a sync of the disk.
_MOVES_AT_ONCE = 40
_COMPRESSED = ("image/png", "font/woff2")


@cache
def urls_under(prefix: str) -> Urls:
    """One for each prefix, since templates are compiled anew for each."""
    return Urls(prefix, routes.PAGES)


def create_app(settings: Settings, solver: SolverQueue, clock: Clock = system_clock) -> FastAPI:
    """The database must already be migrated."""
    db = Database(settings.database)
    upkeep = Upkeep(db, solver, settings, clock)
    url = urls_under(path_prefix(settings.base_url))

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOVES_AT_ONCE))
        try:
            await run_in_threadpool(upkeep.start)
            yield
        finally:
            # The solver goes first, so that upkeep does not wait for a search.
            solver.close()
            upkeep.stop()
            db.close()

    app = FastAPI(
        lifespan=lifespan,
        # FastAPI's own docs pages load scripts from another site. Ours are in `pages`.
        openapi_url=None,
        redirect_slashes=False,
        strict_content_type=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys(errors.EXPECTED, errors.handle),
        middleware=[
            Middleware(BehindProxy, settings),
            Middleware(GZipMiddleware, compresslevel=6, exclude_content_types=_COMPRESSED),
            Middleware(SecurityHeaders),
            # FastAPI's own stands outermost, where it would miss the prefix and the headers.
            Middleware(ServerErrorMiddleware, errors.handle),
            Middleware(GuardRequests),
        ],
    )
    limits = Limits(settings.rate_limit)
    app.state.services = Services(
        settings, clock, db, solver, WaitingRoom(), limits, Health(db), url, Door(db)
    )
    app.router.routes += routes.PAGES
    app.include_router(routes.API)
    app.openapi = routes.describe_api  # type: ignore[method-assign]
    return app
