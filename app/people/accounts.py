"""What stands in for an account: signing a device in, merging two players, and deleting one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, func, select

from app.people import codes, players
from app.people.players import Device, Player
from app.store import tables
from app.store.tables import attempts, devices, games, pruned_totals


@dataclass(frozen=True)
class SignIn:
    """A browser that has given a right code. Both players are locked."""

    owner: Player
    # Who the browser is so far.
    device: Device | None
    tokens: Sequence[str] = field(repr=False)


@dataclass(frozen=True)
class Belongings:
    """What a device leaves behind when it stops being a player."""

    player: Player
    games: int

    @property
    def are_worth_keeping(self) -> bool:
        return self.games > 0 or self.player.chose_name


def begin_sign_in(tx: Connection, code: str, tokens: Sequence[str]) -> SignIn:
    locked: set[int] = set()
    # Asked again after the wait, in which either player may have been merged or deleted.
    while True:
        owner, device = codes.owner(tx, code), players.find_device(tx, tokens)
        both = {owner.id, device.player.id} if device else {owner.id}
        if both <= locked:
            return SignIn(owner, device, tokens)
        players.lock(tx, both)
        locked |= both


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
    return Belongings(player, tx.execute(kept).scalar_one() + (tx.scalar(pruned) or 0))


def delete(tx: Connection, player_id: int) -> None:
    """The player must be locked. Everything else of theirs follows by cascade."""
    _wait_for_moves(tx, [player_id])
    tx.execute(tables.players.delete().where(tables.players.c.id == player_id))


def _merge(tx: Connection, device: Device, into: Player) -> Device:
    """The device keeps its token, so a request of its own that is under way finds the games."""
    leaving = device.player
    _wait_for_moves(tx, [leaving.id, into.id])
    _keep_one_attempt_a_daily(tx, [leaving.id, into.id])
    for table in (games, attempts, pruned_totals):
        tx.execute(table.update().where(table.c.player_id == leaving.id).values(player_id=into.id))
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


def _keep_one_attempt_a_daily(tx: Connection, player_ids: list[int]) -> None:
    """A played attempt stays ranked before one with no move, and then the earlier start."""
    query = (
        select(attempts.c.daily_id, attempts.c.game_id)
        .join(games)
        .where(attempts.c.player_id.in_(player_ids))
        .order_by(attempts.c.has_moved.desc(), games.c.created_at)
    )
    ranked: dict[int, str] = {}
    for daily_id, game_id in tx.execute(query).all():
        if ranked.setdefault(daily_id, game_id) != game_id:
            tx.execute(attempts.delete().where(attempts.c.game_id == game_id))


def _wait_for_moves(tx: Connection, player_ids: list[int]) -> None:
    """A move locks its game and then changes its attempt, so we must come in the same order."""
    tx.execute(select(games.c.id).where(games.c.player_id.in_(player_ids)).with_for_update())
