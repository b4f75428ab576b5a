"""Signing a device in, merging two players, and deleting one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, bindparam, exists, func, select

from app.clubs import clubs
from app.contests import helped
from app.daily import totals
from app.people import players
from app.people.players import Device, Player
from app.store import tables
from app.store.ownership import owner_columns, ownership
from app.store.tables import attempts, devices, games, helped_deals, pruned_totals

# Whose a code or a link is. It raises if it is nobody's.
FindOwner = Callable[[Connection], Player]

# As the board ranked them, but of two equal scores a clean one beats one that the merge will mark.
_BETTER_RESULT_FIRST = (
    attempts.c.has_moved.desc(),
    attempts.c.helped,
    attempts.c.cards_left,
    helped.KNEW_MORE,
    *attempts.c["moves", "millis", "reached_at"],
)


@dataclass(frozen=True)
class SignIn:
    """A browser that has given a right code or link. Both players are locked."""

    owner: Player
    # Who the browser is so far.
    device: Device | None
    tokens: Sequence[str] = field(repr=False)


@dataclass(frozen=True)
class Belongings:
    """What a device leaves behind when it stops being a player."""

    player: Player
    games: int
    clubs: int
    # Those that were solved or missed.
    puzzles: int
    devices: int

    @property
    def are_worth_keeping(self) -> bool:
        return any((self.games, self.clubs, self.puzzles, self.player.chose_name))


def begin_sign_in(tx: Connection, find_owner: FindOwner, tokens: Sequence[str]) -> SignIn:
    owner = select(tables.players.c.id).filter_by(id=find_owner(tx).id)
    players.lock_whoever(tx, owner.union(players.holding(tokens)))
    # Asked again after the wait, in which the owner may have gone, or their link been used.
    return SignIn(find_owner(tx), players.find_device(tx, tokens), tokens)


def finish_sign_in(tx: Connection, sign_in: SignIn, *, merge: bool) -> Device:
    owner, device = sign_in.owner, sign_in.device
    if device and device.player.id == owner.id:
        return device
    if device and merge:
        return _merge(tx, device, into=owner)
    players.forget_devices(tx, sign_in.tokens)
    return Device(owner, players.add_device(tx, owner.id))


def belongings(tx: Connection, player: Player) -> Belongings:
    kept = select(func.count()).where(games.c.player_id == player.id)
    pruned = select(func.sum(pruned_totals.c.played)).where(pruned_totals.c.player_id == player.id)
    played = tx.execute(kept).scalar_one() + (tx.scalar(pruned) or 0)
    signed_in = tx.execute(
        select(func.count()).where(devices.c.player_id == player.id)
    ).scalar_one()
    tried = select(func.count(tables.puzzle_results.c.solved)).filter_by(player_id=player.id)
    puzzles = tx.execute(tried).scalar_one()
    return Belongings(player, played, len(clubs.of_player(tx, player.id)), puzzles, signed_in)


def delete(tx: Connection, player_id: int) -> None:
    """The player must be locked. Everything else of theirs follows by cascade."""
    _lock_games(tx, [player_id])
    their_clubs = clubs.lock_all_of(tx, [player_id])
    tx.execute(tables.players.delete().where(tables.players.c.id == player_id))
    clubs.close_if_empty(tx, their_clubs)


def _merge(tx: Connection, device: Device, into: Player) -> Device:
    """The device keeps its token, so a request of its own that is under way finds the games."""
    leaving = device.player
    _lock_games(tx, [leaving.id, into.id])
    clubs.lock_all_of(tx, [leaving.id, into.id])
    for owner in owner_columns(tables.players):
        if ownership(owner.table).merges:
            _hand_over(tx, owner, leaving.id, into.id, ownership(owner.table).keep_first)
    _mark_helped_games(tx, into.id)
    _hand_over(tx, attempts.c.player_id, leaving.id, into.id, _BETTER_RESULT_FIRST)
    helped.mark_all_entries(tx, into.id)
    totals.recount_all(tx, into.id)
    this_device = devices.c.token_hash == players.digest(device.token)
    tx.execute(devices.update().where(this_device).values(player_id=into.id))
    if leaving.hidden:
        players.set_hidden(tx, into.id, True)
        into = replace(into, hidden=True)
    if leaving.chose_name and not into.chose_name:
        players.rename(tx, into.id, leaving.name)
        into = replace(into, name=leaving.name, chose_name=True)
    delete(tx, leaving.id)
    return Device(into, device.token)


def _mark_helped_games(tx: Connection, player_id: int) -> None:
    """Help that either player had with a deal now counts for the other's unwon games of it."""
    is_on_record = exists().where(
        helped_deals.c.player_id == player_id, helped_deals.c.deal == games.c.deal
    )
    unwon = games.update().filter_by(player_id=player_id, won=False)
    tx.execute(unwon.where(is_on_record).values(helped=True))


def _hand_over(
    tx: Connection,
    owner: Column[int],
    leaving: int,
    into: int,
    keep_first: Sequence[ColumnElement[Any]],
) -> None:
    table = owner.table
    if owner.primary_key:
        # The table has one row for each player and key, so of two rivals only one can stay.
        key = [column for column in table.primary_key if column is not owner]
        both = select(owner, *key).where(owner.in_([leaving, into]))
        kept: dict[tuple[object, ...], int] = {}
        rows = tx.execute(both.order_by(*keep_first, owner == leaving)).all()
        if beaten := [row for row in rows if kept.setdefault(tuple(row[1:]), row[0]) != row[0]]:
            is_it = (column == bindparam(column.name) for column in table.primary_key)
            tx.execute(table.delete().where(*is_it), [row._asdict() for row in beaten])
    tx.execute(table.update().where(owner == leaving).values({owner: into}))


def _lock_games(tx: Connection, player_ids: list[int]) -> None:
    """This waits for the moves and answers that are being stored, and keeps later ones out."""
    theirs = select(games.c.id).where(games.c.player_id.in_(player_ids))
    tx.execute(theirs.order_by(games.c.id).with_for_update())
