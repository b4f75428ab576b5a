"""What a visitor can do about who they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.errors import NotFound
from app.me import accounts, codes, export
from app.me.accounts import Belongings
from app.people import names, players
from app.people.limits import Limit
from app.people.players import Player
from app.people.visitor import Visitor


# Each of these three has stopped a change, until the player has been asked about it.
class HasACode(Exception):
    """A new recovery code would end it."""


class HasNoCode(Exception):
    """Signing out would lose the player for good."""


@dataclass
class SwitchOrMerge(Exception):
    """The device has been played on by another player than the code's owner."""

    belongings: Belongings
    owner: Player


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
        begun = accounts.begin_sign_in(tx, code, visitor.tokens)
        player = visitor.player(tx)
        if ask and player and player.id not in (begun.owner.id, leaving):
            theirs = accounts.belongings(tx, player)
            # A wish to merge that was about another player is no answer.
            if theirs.are_worth_keeping or merge:
                raise SwitchOrMerge(theirs, begun.owner)
        device = accounts.finish_sign_in(tx, begun, merge=merge)
    visitor.sign_in(device)
    return device.player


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
        raise NotFound("Nothing is stored about you: you have not played on this device.")
    visitor.spend(Limit.DOWNLOADS)
    return export.pieces(visitor.db, player, visitor.now)


def delete(visitor: Visitor) -> None:
    with visitor.db.write() as tx:
        if player := visitor.player(tx, lock=True):
            accounts.delete(tx, player.id)
        visitor.sign_out(tx)
