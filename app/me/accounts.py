"""What a player has, merging two players, and deleting one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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

# As the board ranked them, but of two equal scores a clean one beats one that the merge will mark.
_BETTER_RESULT_FIRST = (
    attempts.c.has_moved.desc(),
    attempts.c.helped,
    attempts.c.cards_left,
    helped.KNEW_MORE,
    *attempts.c["moves", "millis", "reached_at"],
)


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


def belongings(tx: Connection, player: Player) -> Belongings:
    def total(figure: ColumnElement[int]) -> int:
        return tx.scalar(select(figure).filter_by(player_id=player.id)) or 0

    return Belongings(
        player,
        games=total(func.count(games.c.id)) + total(func.sum(pruned_totals.c.played)),
        clubs=total(func.count(tables.memberships.c.club_id)),
        puzzles=total(func.count(tables.puzzle_results.c.solved)),
        devices=total(func.count(devices.c.token_hash)),
    )


def delete(tx: Connection, player_id: int) -> None:
    """The player must be locked. Everything else of theirs follows by cascade."""
    _lock_games(tx, [player_id])
    their_clubs = clubs.lock_all_of(tx, [player_id])
    tx.execute(tables.players.delete().where(tables.players.c.id == player_id))
    clubs.close_if_empty(tx, their_clubs)


def merge(tx: Connection, device: Device, into: Player) -> Device:
    """Both must be locked. The device keeps its token, so a request under way finds the games."""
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
