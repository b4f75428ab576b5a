"""Whoever a service is acting for: a player, or someone who becomes one at their first write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import Connection

from app.clock import Millis
from app.errors import DeadLink, private
from app.people import devices, players
from app.people.limits import Limit, Limits
from app.people.players import Device, Player
from app.store.database import FAULTS, Database


@dataclass
class Visitor:
    """It lasts for one request, and notes what their device must keep from it."""

    db: Database
    now: Millis
    # Every token that their device has, the likeliest first.
    tokens: list[str] = field(repr=False)
    limits: Limits
    address: str
    user_agent: str = ""
    # Not on a private site, unless they are invited.
    may_become_a_player: bool = True
    # Raises if the request was meant for another player than the one who is found.
    check: Callable[[Connection, Player | None], None] = lambda _tx, _player: None

    # The token that was last found or made.
    token: str | None = field(default=None, repr=False)
    has_new_token: bool = False
    has_signed_in: bool = False
    has_signed_out: bool = False
    is_due_a_note_of_use: bool = False

    @cached_property
    def known_as(self) -> Player | None:
        """For showing. It reads the database only if no service has looked them up."""
        if not self.tokens:
            return None
        with self.db.read() as tx:
            return self.player(tx)

    def device(self, tx: Connection, *, lock: bool = False) -> Device | None:
        """Every service finds its player here, so none can act on a form that was another's."""
        device = (players.lock_device if lock else players.find_device)(tx, self.tokens)
        self.known_as = device.player if device else None
        self.check(tx, self.known_as)
        if device:
            self.token = device.token
            self.is_due_a_note_of_use = devices.is_due_a_note(device, self.now)
        return device

    def player(self, tx: Connection, *, lock: bool = False) -> Player | None:
        device = self.device(tx, lock=lock)
        return device.player if device else None

    def player_id(self, tx: Connection, *, lock: bool = False) -> int | None:
        player = self.player(tx, lock=lock)
        return player.id if player else None

    def enrol(self, tx: Connection) -> Player:
        """The player, locked until the commit, and made now if this is their first write."""
        return self.enrol_device(tx).player

    def enrol_as(self, tx: Connection, name: str | None) -> int:
        """The player's id, for a form that also asks for their name, which they may skip."""
        player_id = self.enrol(tx).id
        if name:
            players.rename(tx, player_id, name)
        return player_id

    def enrol_device(self, tx: Connection) -> Device:
        if not (device := self.device(tx, lock=True)):
            if not self.may_become_a_player:
                raise private()
            self.spend(Limit.PLAYERS)
            device = Device(*players.create(tx, self.now))
            self._become(device)
        return device

    def sign_in(self, device: Device) -> None:
        self._become(device)
        self.has_signed_in = True

    def sign_out(self, tx: Connection) -> None:
        """All the device's tokens end here, or one in an older cookie would sign it in again."""
        players.lock_device(tx, self.tokens)
        players.forget_devices(tx, self.tokens)
        self.has_signed_out, self.is_due_a_note_of_use = True, False

    def spend(self, limit: Limit) -> None:
        self.limits.spend(limit, self.address)

    @contextmanager
    def guessing(self) -> Iterator[None]:
        """For looking a link's token up. Only a miss counts, so a whole club can use one link."""
        self.limits.spend(Limit.WRONG_LINKS, self.address, 0)
        try:
            yield
        except DeadLink:
            self.limits.charge(Limit.WRONG_LINKS, self.address, 1)
            raise

    def note_use(self) -> None:
        """After their request's own work, whose reply matters more than the note."""
        if self.token:
            with suppress(*FAULTS), self.db.write() as tx:
                devices.note_use(tx, self.token, self.user_agent, self.now)

    def _become(self, device: Device) -> None:
        self.known_as, self.token = device.player, device.token
        self.is_due_a_note_of_use = devices.is_due_a_note(device, self.now)
        if device.token not in self.tokens:
            self.tokens.insert(0, device.token)
            self.has_new_token = True
