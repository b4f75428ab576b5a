"""One request: who is asking, when, and how to answer them."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import Connection

from app import players
from app.clock import Clock
from app.engine.position import Position
from app.players import Player
from app.settings import Settings
from app.solver.analysis import Analysis
from app.solver.process import SolverProcess
from app.store.database import Database
from app.upkeep import Upkeep
from app.web import assets, cookies
from app.web.languages import negotiate
from app.web.limits import Limit, Limits
from app.web.links import path_prefix
from app.web.preferences import Preferences, read_preferences
from app.web.rendering import environment


@dataclass(frozen=True)
class Services:
    """What all requests share."""

    settings: Settings
    clock: Clock
    db: Database
    solver: SolverProcess
    upkeep: Upkeep
    limits: Limits
    # The threads that play the table's moves, apart from those that may be waiting for the solver.
    movers: Executor


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.db = self.services.db
        self.now = self.services.clock()
        # What every path in a page or a redirect starts with.
        self.root = path_prefix(self.services.settings.base_url)

    @property
    def site_url(self) -> str:
        """For links that leave the site."""
        host = self.request.headers.get("host", "localhost")
        return self.services.settings.base_url or f"{self.request.scope['scheme']}://{host}"

    @property
    def here(self) -> str:
        """This page's address, below the prefix."""
        scope = self.request.scope
        query = quote(scope["query_string"], safe="=&,%+")
        return quote(scope["path"], errors="replace") + (f"?{query}" if query else "")

    @property
    def static(self) -> str:
        return f"/static/{assets.VERSION}"

    @property
    def is_htmx(self) -> bool:
        return "hx-request" in self.request.headers

    @cached_property
    def preferences(self) -> Preferences:
        return read_preferences(self.request.cookies.get(cookies.PREFERENCES, "").split("."))

    def player(self, tx: Connection) -> Player | None:
        token = self.request.cookies.get(cookies.PLAYER, "")
        player = players.identify(tx, token)
        if player and self.request.method != "GET":
            self.set_cookie(cookies.PLAYER, token)
        return player

    def player_id(self, tx: Connection) -> int | None:
        player = self.player(tx)
        return player.id if player else None

    def enrol(self, tx: Connection) -> Player:
        """The player, made now if this is their first write."""
        if not (player := self.player(tx)):
            self.spend(Limit.PLAYERS)
            player, token = players.create(tx, self.now)
            self.set_cookie(cookies.PLAYER, token)
        return player

    def spend(self, limit: Limit) -> None:
        self.services.limits.spend(limit, self.request.client.host if self.request.client else "")

    def solve(self, position: Position, seconds: float) -> Analysis:
        self.spend(Limit.SEARCHES)
        return self.services.solver.solve(position, seconds)

    def set_cookie(self, name: str, value: str) -> None:
        secure = self.site_url.startswith("https:")
        cookies.set_cookie(self.request.scope, name, value, path=self.root or "/", secure=secure)

    def page(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        language = self.preferences.language or negotiate(
            self.request.headers.get("accept-language", "")
        )
        page = environment(language).get_template(template)
        return HTMLResponse(page.render(visit=self, root=self.root, **context), status)

    def redirect(self, path: str) -> RedirectResponse:
        return RedirectResponse(self.root + path, 303)


async def _visit(request: Request) -> Visit:
    return Visit(request)


Visiting = Annotated[Visit, Depends(_visit)]
