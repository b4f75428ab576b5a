"""One request: who is asking, when, and how to answer them."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import Connection

from app import deadline
from app.clock import DAY, Clock
from app.people import names, players
from app.people.players import Device, Player
from app.play import games
from app.play.asking import Asker
from app.settings import Settings
from app.solver.questions import Priority
from app.solver.queue import SolverQueue
from app.store.database import Database
from app.store.health import Health
from app.web.forms import stamps
from app.web.forms.once import only_once
from app.web.html.rendering import environment
from app.web.html.urls import Urls
from app.web.solver_share import AddressShare, WaitingRoom
from app.web.visitor import cookies
from app.web.visitor.languages import negotiate, translations
from app.web.visitor.level_choice import LevelChoice, read_level_choice
from app.web.visitor.limits import Limit, Limits
from app.web.visitor.preferences import Preferences, read_preferences

_SECONDS_TO_STORE_AN_ANSWER = 2
_SECONDS_A_REPLY_MAY_BE_LATE = 600


@dataclass(frozen=True)
class Services:
    """What all requests share."""

    settings: Settings
    clock: Clock
    db: Database
    solver: SolverQueue
    waiting_room: WaitingRoom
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
        self.stamp = stamps.Stamp()
        # What the request has come to, for the receipt of its form.
        self.led_to: str | None = None
        self.began_game: str | None = None
        self.is_new_device = False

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
    def came_from(self) -> str | None:
        """The page of this site that sent the request, if the browser says."""
        page = self.request.headers.get("referer", "").removeprefix(self.origin)
        return page if self.url.is_within_site(page) else None

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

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
        return read_preferences((self._kept_preferences or "").split("."))

    @property
    def _kept_preferences(self) -> str | None:
        return self.jar.get(cookies.PREFERENCES) or self.jar.get(cookies.PREFERENCES, suffix="")

    def keep_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.jar.set(cookies.PREFERENCES, str(preferences))

    @property
    def level_choice(self) -> LevelChoice:
        return read_level_choice(self.jar.get(cookies.LEVEL))

    def renew_choices(self) -> None:
        """Browsers keep a cookie for 400 days at most, so a player's choices are set anew.

        Only once a day, or a slow reply could undo a choice that was made while it was on its way.
        """
        today = str(self.now // DAY)
        if not self.tokens or self.jar.get(cookies.RENEWED) == today:
            return
        suggested = self.jar.get(cookies.CODE_SUGGESTED) or ""
        kept = {
            cookies.PREFERENCES: self._kept_preferences and str(self.preferences),
            cookies.LEVEL: self.jar.get(cookies.LEVEL) and self.level_choice,
            cookies.CODE_SUGGESTED: suggested if suggested.isdecimal() else None,
        }
        for kind, value in kept.items():
            if value:
                self.jar.set(kind, value)
                self.jar.set(cookies.RENEWED, today)

    @cached_property
    def viewer(self) -> Player | None:
        """Whom the page is for. This reads the database only if nothing has looked them up."""
        if not self.tokens:
            return None
        with self.db.read() as tx:
            return self.player(tx)

    def device(self, tx: Connection, *, lock: bool = False) -> Device | None:
        """Every route finds its player here, so none can act on a form that was another's."""
        device = (players.lock_device if lock else players.find_device)(tx, self.tokens)
        self.viewer = player = device.player if device else None
        if not self.stamp.is_for(player) and not self._is_at_own_game(tx, player):
            raise stamps.other_player(player)
        if device and self.request.method != "GET":
            self._keep_token(device.token)
        return device

    def _is_at_own_game(self, tx: Connection, player: Player | None) -> bool:
        """A merge changes whose a game is, and a table that was open plays on."""
        game_id = self.request.path_params.get("game_id")
        return bool(player and game_id and games.find(tx, game_id, self.now).player_id == player.id)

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
            self.viewer = device.player
            self._keep_token(device.token)
            if self.jar.get(cookies.HANDOVER) is not None:
                self.jar.set(cookies.HANDOVER, device.token)
        return device

    def _keep_token(self, token: str) -> None:
        self.jar.set(cookies.PLAYER, token)
        if token not in self.tokens:
            self.tokens.insert(0, token)
            self.is_new_device = True
        if token != self.jar.get(cookies.PLAYER) and not self.jar.get(cookies.PREFERENCES):
            # If the token is from when the site had another address, so are the preferences.
            former = self.jar.tokens().get(token)
            if kept := self.jar.get(cookies.PREFERENCES, former):
                self.keep_preferences(read_preferences(kept.split(".")))

    def sign_in(self, device: Device) -> None:
        self._keep_token(device.token)
        self.jar.set(cookies.HANDOVER, device.token)

    def sign_out(self, tx: Connection) -> None:
        """All the browser's tokens end here, or one in an older cookie would sign it in again."""
        players.lock_device(tx, self.tokens)
        players.forget_devices(tx, self.tokens)
        self.jar.delete(cookies.PLAYER)
        # Left empty, for the next player's token.
        self.jar.set(cookies.HANDOVER, "", seconds=_SECONDS_A_REPLY_MAY_BE_LATE)

    def spend(self, limit: Limit) -> None:
        self.services.limits.spend(limit, self.address)

    def patience(self) -> float:
        """How many seconds it can still wait for the solver."""
        return max(deadline.seconds_left() - _SECONDS_TO_STORE_AN_ANSWER, 0)

    @property
    def asker(self) -> Asker:
        return self._asker(Priority.PLAYER, Limit.SOLVER_SECONDS)

    @property
    def coach(self) -> Asker:
        """It has an allowance of its own, so that it never uses up a player's hints."""
        limit = Limit.COACH_SECONDS
        has_some_left = self.services.limits.has_some_left(limit, self.address)
        return self._asker(Priority.COACH if has_some_left else Priority.SPARE, limit)

    def _asker(self, priority: Priority, limit: Limit) -> Asker:
        services = self.services
        share = AddressShare(services.limits, services.waiting_room, self.address, limit)
        return Asker(services.solver, self.db, self.now, priority, self.patience, share)

    def page(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        language = self.preferences.language or negotiate(
            self.request.headers.get("accept-language", "")
        )
        names.reader.set(translations(language))
        stamps.find_viewer.set(lambda: self.viewer)
        page = environment(language, self.url).get_template(template)
        return HTMLResponse(page.render(visit=self, **context), status)

    def redirect(self, path: str) -> RedirectResponse:
        self.led_to = path
        return RedirectResponse(path, 303)


async def _visit(request: Request) -> AsyncIterator[Visit]:
    visit = Visit(request)
    visit.renew_choices()
    if request.method == "POST" and not request.scope["path"].startswith("/api/"):
        visit.stamp = stamps.read_stamp(await request.form())
    async with only_once(visit) if visit.stamp.ticket else nullcontext():
        yield visit


# With this scope, a form's receipt is stored before its reply is sent.
Visiting = Annotated[Visit, Depends(_visit, scope="function")]
