"""Links that sign one device in, once. Only a link's hash is stored."""

import re
import secrets
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select

from app.clock import DAY, MINUTE, Millis
from app.errors import DeadLink
from app.people import players
from app.people.players import Player, digest
from app.store.tables import sign_in_links as links

OWN_LINK_LASTS = 15 * MINUTE
HOSTS_LINK_LASTS = DAY
# For so long a player is told that a host made a link.
_REMEMBERED_FOR = 30 * DAY

_TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class HostsLink:
    made_at: Millis
    was_used: bool
    still_works: bool


def new_token() -> str:
    """128 bits, with no sign that a chat app would take for the end of a link."""
    return secrets.token_hex(16)


def read_token(text: str) -> str:
    """Without the full stop or bracket that a message may have left after it."""
    found = _TOKEN.match(text.lower())
    return found[0] if found else ""


def make(tx: Connection, player_id: int, now: Millis, *, by_host: bool) -> str:
    """The player must be locked."""
    is_spent = ~links.c.by_host & ~_works(now) | (links.c.made_at < now - _REMEMBERED_FOR)
    tx.execute(links.delete().filter_by(player_id=player_id).where(is_spent))
    token, lasts = new_token(), HOSTS_LINK_LASTS if by_host else OWN_LINK_LASTS
    times = {"made_at": now, "expires_at": now + lasts}
    tx.execute(
        links.insert().values(
            token_hash=digest(token), player_id=player_id, by_host=by_host, **times
        )
    )
    return token


def owner(tx: Connection, token: str, now: Millis) -> Player:
    player_id = tx.scalar(select(links.c.player_id).where(_is(token), _works(now)))
    if player_id is None or not (player := players.with_id(tx, player_id)):
        raise dead_link()
    return player


def still_works_for(tx: Connection, player_id: int, token: str, now: Millis) -> bool:
    theirs = select(links.c.player_id).filter_by(player_id=player_id)
    return tx.scalar(theirs.where(_is(token), _works(now))) is not None


def is_from(tx: Connection, player_id: int, token: str) -> bool:
    """Even if it no longer works."""
    return tx.scalar(select(links).filter_by(player_id=player_id).where(_is(token))) is not None


def use_up(tx: Connection, player_id: int, token: str, now: Millis) -> None:
    """Its owner must be locked, and have been asked for again since. That settles a race."""
    tx.execute(links.update().where(_is(token)).values(used_at=now))
    players.note_link_used(tx, player_id)


def cancel_all(tx: Connection, player_id: int, now: Millis) -> None:
    """The rows stay, so that a host cannot take back having made one."""
    theirs = links.update().filter_by(player_id=player_id).where(_works(now))
    tx.execute(theirs.values(expires_at=links.c.made_at))


def made_by_hosts(tx: Connection, player_id: int, now: Millis) -> list[HostsLink]:
    """Those of the last month, newest first."""
    rows = tx.execute(
        select(links.c.made_at, links.c.used_at.is_not(None), _works(now))
        .filter_by(player_id=player_id, by_host=True)
        .where(links.c.made_at >= now - _REMEMBERED_FOR)
        .order_by(links.c.made_at.desc())
    )
    return [HostsLink(*row) for row in rows]


def dead_link() -> DeadLink:
    return DeadLink("This link has been used, or is too old. Ask for a new one.")


def _is(token: str) -> ColumnElement[bool]:
    return links.c.token_hash == digest(read_token(token))


def _works(now: Millis) -> ColumnElement[bool]:
    is_cancelled = links.c.expires_at == links.c.made_at
    return links.c.used_at.is_(None) & (links.c.expires_at > now) & ~is_cancelled
