"""What a visitor can do about who they are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select

from app.me import accounts, codes, export
from app.me.accounts import Belongings
from app.people import devices, names, players, sign_in_links
from app.people.devices import ListedDevice
from app.people.limits import Limit
from app.people.players import Device, Player
from app.people.sign_in_links import HostsLink
from app.people.visitor import Visitor
from app.store import tables


# Each of these three has stopped a change, until the player has been asked about it.
class HasACode(Exception):
    """A new recovery code would end it."""


class HasNoCode(Exception):
    """Signing out would lose the player for good."""


@dataclass
class SwitchOrMerge(Exception):
    """The device has been played on by another player than the code's or the link's owner."""

    belongings: Belongings
    owner: Player


@dataclass(frozen=True)
class WaysIn:
    """What can play as a player, besides their recovery code."""

    devices: list[ListedDevice]
    hosts_links: list[HostsLink]


def rename(visitor: Visitor, typed: str) -> str:
    name = names.read_name(typed)
    with visitor.db.write() as tx:
        players.rename(tx, visitor.enrol(tx).id, name)
    return name


def make_code(visitor: Visitor, ticket: str, *, replace: bool = True) -> str:
    with visitor.db.write() as tx:
        device = visitor.enrol_device(tx)
        if not replace and device.player.has_recovery_code and not codes.recall(tx, device, ticket):
            raise HasACode
        return codes.make(tx, device, ticket)


def recall_code(visitor: Visitor, ticket: str) -> str | None:
    with visitor.db.read() as tx:
        device = visitor.device(tx)
        return codes.recall(tx, device, ticket) if device else None


def sign_in(
    visitor: Visitor, code: str, *, merge: bool, ask: bool = False, leaving: int | None = None
) -> Player:
    """With `ask`, a player who has something to lose is left only if they are `leaving`."""
    visitor.spend(Limit.RECOVERIES)
    with visitor.db.write() as tx:
        device = _sign_in(tx, visitor, lambda tx: codes.owner(tx, code), merge, ask, leaving)
    visitor.sign_in(device)
    return device.player


def make_link(visitor: Visitor) -> str:
    visitor.spend(Limit.LINKS)
    with visitor.db.write() as tx:
        return sign_in_links.make(tx, visitor.enrol(tx).id, visitor.now, by_host=False)


def is_own_working_link(visitor: Visitor, token: str) -> bool:
    with visitor.db.read() as tx:
        own_id = visitor.player_id(tx)
        return own_id is not None and sign_in_links.still_works_for(tx, own_id, token, visitor.now)


def cancel_links(visitor: Visitor) -> None:
    with visitor.db.write() as tx:
        if player_id := visitor.player_id(tx, lock=True):
            sign_in_links.cancel_all(tx, player_id, visitor.now)


def owner_of_link(visitor: Visitor, token: str) -> Player:
    """Whoever has got in by a link, and taps it again, is not told that it is dead."""
    with visitor.guessing(), visitor.db.read() as tx:
        if (player := visitor.player(tx)) and sign_in_links.is_from(tx, player.id, token):
            return player
        return sign_in_links.owner(tx, token, visitor.now)


def sign_in_by_link(visitor: Visitor, token: str, *, merge: bool, leaving: int | None) -> None:
    """It asks as a code does, and the question leaves the link unused."""
    find_owner = partial(sign_in_links.owner, token=token, now=visitor.now)
    with visitor.guessing(), visitor.db.write() as tx:
        device = _sign_in(tx, visitor, find_owner, merge, ask=True, leaving=leaving)
        sign_in_links.use_up(tx, device.player.id, token, visitor.now)
    visitor.sign_in(device)


def ways_in(visitor: Visitor) -> WaysIn:
    if visitor.tokens:
        with visitor.db.read() as tx:
            if device := visitor.device(tx):
                hosts_links = sign_in_links.made_by_hosts(tx, device.player.id, visitor.now)
                return WaysIn(devices.listed_for(tx, device), hosts_links)
    return WaysIn([], [])


def sign_out_another(visitor: Visitor, device_id: str) -> None:
    """Unused links end too, since whoever has that device may have made one."""
    with visitor.db.write() as tx:
        if device := visitor.device(tx, lock=True):
            devices.sign_out_another(tx, device, device_id)
            sign_in_links.cancel_all(tx, device.player.id, visitor.now)


def belongings(visitor: Visitor) -> Belongings | None:
    with visitor.db.read() as tx:
        player = visitor.player(tx)
        return accounts.belongings(tx, player) if player else None


def sign_out(visitor: Visitor, *, ask: bool = False, leaving: int | None = None) -> None:
    """With `ask`, a player with no code is left only if they are `leaving`."""
    with visitor.db.write() as tx:
        player = visitor.player(tx)
        if ask and player and not player.has_recovery_code and player.id != leaving:
            raise HasNoCode
        visitor.sign_out(tx)


def download(visitor: Visitor) -> Iterator[str]:
    if not (player := visitor.known_as):
        raise export.nothing_stored()
    visitor.spend(Limit.DOWNLOADS)
    return export.pieces(visitor.db, player, visitor.now)


def delete(visitor: Visitor) -> None:
    with visitor.db.write() as tx:
        if player := visitor.player(tx, lock=True):
            accounts.delete(tx, player.id)
        visitor.sign_out(tx)


def _sign_in(
    tx: Connection,
    visitor: Visitor,
    find_owner: Callable[[Connection], Player],
    merge: bool,
    ask: bool,
    leaving: int | None,
) -> Device:
    """`find_owner` says whose the code or the link is, and raises if it is nobody's."""
    owners_id = select(tables.players.c.id).filter_by(id=find_owner(tx).id)
    players.lock_whoever(tx, owners_id.union(players.holding(visitor.tokens)))
    # Asked again after the wait, in which the owner may have gone, or their link been used.
    owner, device = find_owner(tx), visitor.device(tx)
    if device and device.player.id == owner.id:
        return device
    if device and ask and device.player.id != leaving:
        theirs = accounts.belongings(tx, device.player)
        # A wish to merge that was about another player is no answer.
        if theirs.are_worth_keeping or merge:
            raise SwitchOrMerge(theirs, owner)
    if device and merge:
        return accounts.merge(tx, device, into=owner)
    players.forget_devices(tx, visitor.tokens)
    return Device(owner, players.add_device(tx, owner.id))
