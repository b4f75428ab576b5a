"""Players without accounts: a name, and a secret token for each device."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from sqlalchemy import CompoundSelect, Connection, Select, bindparam, select

from app.clock import Millis
from app.people.names import folded, forms_of, generated_name, stored_name
from app.store.database import AnyRow
from app.store.tables import devices, players


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    chose_name: bool
    hidden: bool
    has_recovery_code: bool
    used_link: bool = False
    put_out: bool = False

    @property
    def may_have_signed_in(self) -> bool:
        """If not, their one device is the one on which they began."""
        return self.has_recovery_code or self.used_link


@dataclass(frozen=True)
class Device:
    player: Player
    token: str = field(repr=False)
    used_at: Millis | None = None


_PLAYERS = select(
    players.c.id,
    players.c.name,
    players.c.chose_name,
    players.c.hidden,
    players.c.recovery_hash.is_not(None).label("has_code"),
    players.c.used_link,
    players.c.put_out,
)
_DEVICES = _PLAYERS.add_columns(devices.c.used_at).join(devices)
_BY_TOKEN = _DEVICES.where(devices.c.token_hash == bindparam("token_hash"))


def digest(secret: str) -> str:
    """Tokens and recovery codes are long and random, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()


def identify(tx: Connection, token: str) -> Player | None:
    device = find_device(tx, [token])
    return device.player if device else None


def find_device(tx: Connection, tokens: Sequence[str]) -> Device | None:
    """Of a browser's tokens, the first that this database knows."""
    # Nearly always it is the very first, and that query is the cheaper one.
    if tokens and (row := tx.execute(_BY_TOKEN, {"token_hash": digest(tokens[0])}).first()):
        return Device(_player(row), tokens[0], row.used_at)
    if not (others := {digest(token): token for token in tokens[1:]}):
        return None
    query = _DEVICES.add_columns(devices.c.token_hash)
    rows = tx.execute(query.where(devices.c.token_hash.in_(others)))
    found = (Device(_player(row), others[row.token_hash], row.used_at) for row in rows)
    return min(found, key=lambda device: tokens.index(device.token), default=None)


def lock_device(tx: Connection, tokens: Sequence[str]) -> Device | None:
    """The same, with its player locked, and any other whose token the browser has."""
    lock_whoever(tx, holding(tokens))
    return find_device(tx, tokens)


def holding(tokens: Sequence[str]) -> Select[int]:
    return select(devices.c.player_id).where(devices.c.token_hash.in_([digest(t) for t in tokens]))


def lock_whoever(tx: Connection, who: Select[int] | CompoundSelect[int]) -> None:
    """Locks the players that a query names, though a merge may change them during the wait."""
    while True:
        with tx.begin_nested() as attempt:
            lock(tx, locked := set(tx.scalars(who)))
            if locked.issuperset(tx.scalars(who).all()):
                return
            # Let go and begin again, since the newcomer's id may be the lower one.
            attempt.rollback()


def lock(tx: Connection, player_ids: Collection[int]) -> None:
    """Whatever makes, moves or deletes something of a player's does this first, and once.

    docs/code/storage.md has the order of all locks. This kind lets a foreign key be checked
    meanwhile by someone who holds one of the player's games.
    """
    query = select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
    tx.execute(query.with_for_update(key_share=True))


def create(tx: Connection, now: Millis) -> tuple[Player, str]:
    """A new player, and the token of their first device."""
    name = generated_name()
    insert = players.insert().values(name=name, created_at=now).returning(players.c.id)
    player = Player(tx.execute(insert).scalar_one(), name, False, False, False)
    return player, add_device(tx, player.id)


def add_device(tx: Connection, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    tx.execute(devices.insert().values(token_hash=digest(token), player_id=player_id))
    return token


def forget_devices(tx: Connection, tokens: Sequence[str]) -> None:
    tx.execute(devices.delete().where(devices.c.token_hash.in_([digest(t) for t in tokens])))


def with_id(tx: Connection, player_id: int) -> Player | None:
    row = tx.execute(_PLAYERS.where(players.c.id == player_id)).first()
    return _player(row) if row else None


def name_of(tx: Connection, player_id: int) -> str | None:
    player = with_id(tx, player_id)
    return player.name if player else None


def with_code(tx: Connection, code: str) -> Player | None:
    row = tx.execute(_PLAYERS.where(players.c.recovery_hash == digest(code))).first()
    return _player(row) if row else None


def set_code(tx: Connection, player_id: int, code: str) -> None:
    _update(tx, player_id, recovery_hash=digest(code))


def rename(tx: Connection, player_id: int, name: str) -> None:
    _update(tx, player_id, name=name, chose_name=True)


def reset_name(tx: Connection, player_id: int) -> str:
    name = generated_name()
    _update(tx, player_id, name=name, chose_name=False)
    return name


def set_hidden(tx: Connection, player_id: int, hidden: bool) -> None:
    _update(tx, player_id, hidden=hidden)


def set_put_out(tx: Connection, player_id: int, put_out: bool) -> None:
    _update(tx, player_id, put_out=put_out)


def note_link_used(tx: Connection, player_id: int) -> None:
    _update(tx, player_id, used_link=True)


def search(tx: Connection, text: str) -> list[Player]:
    """Players whose name holds the text, in any letter case. A made-up name has several forms."""
    wanted = folded(text)
    everyone = map(_player, tx.execute(_PLAYERS))
    return [each for each in everyone if any(wanted in it.casefold() for it in forms_of(each.name))]


def _player(row: AnyRow) -> Player:
    name = stored_name(row.name, row.chose_name)
    return Player(
        row.id, name, row.chose_name, row.hidden, row.has_code, row.used_link, row.put_out
    )


def _update(tx: Connection, player_id: int, **values: object) -> None:
    tx.execute(players.update().where(players.c.id == player_id).values(values))
