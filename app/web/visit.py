"""One request: who is asking, when, and how to answer them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import Connection

from app import deadline
from app.clock import Clock
from app.jobs.upkeep import Upkeep
from app.people import names, players
from app.people.players import Device, Player
from app.play.asking import Asker
from app.settings import Settings
from app.solver.process.queue import Priority, SolverQueue
from app.store.database import Database
from app.store.health import Health
from app.web.html.rendering import environment
from app.web.html.urls import Urls
from app.web.visitor import cookies
from app.web.visitor.languages import negotiate, translations
from app.web.visitor.level_choice import LevelChoice, read_level_choice
from app.web.visitor.limits import Limit, Limits
from app.web.visitor.preferences import Preferences, read_preferences

_SECONDS_TO_STORE_AN_ANSWER = 2


@dataclass(frozen=True)
class Services:
    """What all requests share."""

    settings: Settings
    clock: Clock
    db: Database
    solver: SolverQueue
    upkeep: Upkeep
    limits: Limits
    health: Health
    url: Urls


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.db = self.services.db
        self.now = self.services.clock()
        self.url = self.services.url

    @property
    def origin(self) -> str:
        """The scheme and host, for links that leave the site."""
        if base_url := self.services.settings.base_url:
            return base_url.removesuffix(self.url.prefix)
        host = self.request.headers.get("host", "localhost")
        return f"{self.request.scope['scheme']}://{host}"

    @property
    def here(self) -> str:
        """This page's address."""
        scope = self.request.scope
        query = quote(scope["query_string"], safe="=&,%+")
        path = self.url.prefix + quote(scope["path"], errors="replace")
        return f"{path}?{query}" if query else path

    @property
    def is_htmx(self) -> bool:
        return "hx-request" in self.request.headers

    @cached_property
    def jar(self) -> cookies.Jar:
        return cookies.open_jar(self.request, self.origin, self.url.prefix)

    @cached_property
    def tokens(self) -> list[str]:
        return list(self.jar.tokens())

    @cached_property
    def preferences(self) -> Preferences:
        kept = self.jar.get(cookies.PREFERENCES) or self.jar.get(cookies.PREFERENCES, suffix="")
        return read_preferences((kept or "").split("."))

    def keep_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.jar.set(cookies.PREFERENCES, str(preferences))

    @property
    def level_choice(self) -> LevelChoice:
        return read_level_choice(self.jar.get(cookies.LEVEL))

    def device(self, tx: Connection, *, lock: bool = False) -> Device | None:
        device = (players.lock_device if lock else players.find_device)(tx, self.tokens)
        if device and self.request.method != "GET":
            self.keep_token(device.token)
        return device

    def player(self, tx: Connection) -> Player | None:
        device = self.device(tx)
        return device.player if device else None

    def player_id(self, tx: Connection) -> int | None:
        player = self.player(tx)
        return player.id if player else None

    def enrol(self, tx: Connection) -> Player:
        """The player, locked until the commit, and made now if this is their first write."""
        return self.enrol_device(tx).player

    def enrol_device(self, tx: Connection) -> Device:
        if not (device := self.device(tx, lock=True)):
            self.spend(Limit.PLAYERS)
            device = Device(*players.create(tx, self.now))
            self.keep_token(device.token)
        return device

    def keep_token(self, token: str) -> None:
        self.jar.set(cookies.PLAYER, token)
        if token != self.jar.get(cookies.PLAYER) and not self.jar.get(cookies.PREFERENCES):
            # If the token is from when the site had another address, so are the preferences.
            former = self.jar.tokens().get(token)
            if kept := self.jar.get(cookies.PREFERENCES, former):
                self.keep_preferences(read_preferences(kept.split(".")))

    def sign_out(self, tx: Connection) -> None:
        """All the browser's tokens end here, or one in an older cookie would sign it in again."""
        players.lock_device(tx, self.tokens)
        players.forget_devices(tx, self.tokens)
        self.jar.delete(cookies.PLAYER)

    def spend(self, limit: Limit) -> None:
        self.services.limits.spend(limit, self.request.client.host if self.request.client else "")

    @property
    def asker(self) -> Asker:
        return Asker(
            self.services.solver,
            self.db,
            self.now,
            Priority.PLAYER,
            patience=lambda: max(deadline.seconds_left() - _SECONDS_TO_STORE_AN_ANSWER, 0),
            charge=lambda: self.spend(Limit.SEARCHES),
        )

    def page(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        language = self.preferences.language or negotiate(
            self.request.headers.get("accept-language", "")
        )
        names.reader.set(translations(language))
        page = environment(language, self.url).get_template(template)
        return HTMLResponse(page.render(visit=self, **context), status)

    def redirect(self, path: str) -> RedirectResponse:
        return RedirectResponse(path, 303)


async def _visit(request: Request) -> Visit:
    return Visit(request)


Visiting = Annotated[Visit, Depends(_visit)]
