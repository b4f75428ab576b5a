"""Players without accounts: a name, and a secret token for each device."""

import secrets
import unicodedata
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import Connection, bindparam, select

from app.clock import Millis
from app.engine.errors import Unreadable
from app.store.tables import devices, players

MAX_NAME_LENGTH = 24

_ADJECTIVES = (
    "Amber Bold Breezy Bright Calm Cheery Clever Cosy Dapper Eager Gentle Jolly "
    "Keen Kind Lucky Mellow Merry Nimble Patient Plucky Quiet Steady Sunny Witty"
)
_ANIMALS = (
    "Badger Beaver Crane Dolphin Eider Falcon Finch Fox Hare Hedgehog Heron Lark "
    "Lynx Marten Otter Owl Puffin Robin Seal Squirrel Stork Swan Tern Wren"
)
# Invisible, but needed: the joiners in some scripts and emoji, the tags in some flags.
_ALLOWED_FORMAT_CHARACTERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    chose_name: bool
    hidden: bool
    has_recovery_code: bool


_PLAYERS = select(
    players.c.id,
    players.c.name,
    players.c.chose_name,
    players.c.hidden,
    players.c.recovery_hash.is_not(None),
)
_BY_TOKEN = _PLAYERS.join(devices).where(devices.c.token_hash == bindparam("token_hash"))


def digest(secret: str) -> str:
    """Tokens and recovery codes are long and random, so a fast hash is enough."""
    return sha256(secret.encode()).hexdigest()


def identify(tx: Connection, token: str | None) -> Player | None:
    row = tx.execute(_BY_TOKEN, {"token_hash": digest(token)}).first() if token else None
    return Player(*row) if row else None


def create(tx: Connection, now: Millis) -> tuple[Player, str]:
    """A new player, and the token of their first device."""
    name = _generated_name()
    insert = players.insert().values(name=name, created_at=now).returning(players.c.id)
    player = Player(tx.execute(insert).scalar_one(), name, False, False, False)
    return player, add_device(tx, player.id)


def add_device(tx: Connection, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    tx.execute(devices.insert().values(token_hash=digest(token), player_id=player_id))
    return token


def name_of(tx: Connection, player_id: int) -> str | None:
    name: str | None = tx.scalar(select(players.c.name).where(players.c.id == player_id))
    return name


def read_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if any(_is_control(letter) for letter in name):
        raise Unreadable("A name cannot hold control or direction-changing characters.")
    name = " ".join(name.split())
    if not any(_is_visible(letter) for letter in name):
        raise Unreadable("A name cannot be empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise Unreadable("A name has at most %(number)s characters.", number=MAX_NAME_LENGTH)
    return name


def rename(tx: Connection, player_id: int, name: str) -> None:
    _update(tx, player_id, name=name, chose_name=True)


def reset_name(tx: Connection, player_id: int) -> str:
    name = _generated_name()
    _update(tx, player_id, name=name, chose_name=False)
    return name


def set_hidden(tx: Connection, player_id: int, hidden: bool) -> None:
    _update(tx, player_id, hidden=hidden)


def search(tx: Connection, text: str) -> list[Player]:
    """Players whose name holds the text, in any letter case."""
    # Done here because SQLite folds the case of ASCII letters only.
    wanted = unicodedata.normalize("NFC", " ".join(text.split())).casefold()
    rows = tx.execute(_PLAYERS.order_by(players.c.id))
    return [Player(*row) for row in rows if wanted in row.name.casefold()]


def _update(tx: Connection, player_id: int, **values: object) -> None:
    tx.execute(players.update().where(players.c.id == player_id).values(values))


def _generated_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective} {animal} {10 + secrets.randbelow(90)}"


def _is_control(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _ALLOWED_FORMAT_CHARACTERS


def _is_visible(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category not in ("Cf", "Zs", "Mn", "Me") and letter not in _BLANK_LETTERS
