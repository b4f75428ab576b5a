"""What a host does about players and clubs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, func, select

from app.clock import Millis
from app.clubs import clubs
from app.errors import NotFound
from app.host import site
from app.people import players, sign_in_links
from app.people.players import Player
from app.store.database import Database
from app.store.tables import games

_PLAY = (
    select(games.c.player_id, func.count(), func.max(games.c.updated_at))
    # Written into the statement, since a search can find more ids than one takes as parameters.
    .where(games.c.player_id.in_(bindparam("ids", expanding=True, literal_execute=True)))
    .group_by(games.c.player_id)
)


@dataclass(frozen=True)
class Activity:
    """What tells two players of one name apart."""

    player: Player
    games: int = 0
    last_played: Millis | None = None


@dataclass(frozen=True)
class Profile:
    activity: Activity
    is_site_private: bool
    has_working_link: bool
    # The link that was asked about, if it is theirs and works.
    link: str | None = field(repr=False)


def find_players(db: Database, text: str) -> list[Activity]:
    """Those who played last come first."""
    with db.read() as tx:
        found = _activity_of(tx, players.search(tx, text))
    return sorted(found, key=lambda each: (each.last_played or 0, each.player.id), reverse=True)


def profile(db: Database, player_id: int, link: str, now: Millis) -> Profile:
    with db.read() as tx:
        return Profile(
            _activity_of(tx, [_player(tx, player_id)])[0],
            site.read(tx).is_private,
            any(each.still_works for each in sign_in_links.made_by_hosts(tx, player_id, now)),
            link if sign_in_links.still_works_for(tx, player_id, link, now) else None,
        )


def rescue(db: Database, player_id: int, now: Millis) -> tuple[Player, str]:
    """The player, and a link that signs a device in as them. Their Settings tell of it."""
    with _changing(db, player_id) as (tx, player):
        return player, sign_in_links.make(tx, player_id, now, by_host=True)


def cancel_links(db: Database, player_id: int, now: Millis) -> None:
    with _changing(db, player_id) as (tx, _):
        sign_in_links.cancel_all(tx, player_id, now)


def set_put_out(db: Database, player_id: int, put_out: bool) -> str:
    """Returns their name. The invitation is replaced too, or they could come back as a newcomer."""
    with _changing(db, player_id) as (tx, player):
        players.set_put_out(tx, player_id, put_out)
        if put_out and not player.put_out:
            site.change(tx, invitation=sign_in_links.new_token())
        return player.name


def reset_name(db: Database, player_id: int) -> tuple[str, str]:
    """Returns the name that they had, and the generated one that they have now."""
    with _changing(db, player_id) as (tx, player):
        return player.name, players.reset_name(tx, player_id)


def set_hidden(db: Database, player_id: int, hidden: bool) -> str:
    """Returns their name."""
    with _changing(db, player_id) as (tx, player):
        players.set_hidden(tx, player_id, hidden)
        return player.name


def find_clubs(db: Database, text: str) -> list[clubs.Summary]:
    with db.read() as tx:
        return clubs.search(tx, text)


def remove_club(db: Database, club_id: str) -> str | None:
    """Returns the name that it had, if there was such a club."""
    with db.write() as tx:
        return clubs.delete(tx, club_id)


@contextmanager
def _changing(db: Database, player_id: int) -> Iterator[tuple[Connection, Player]]:
    with db.write() as tx:
        players.lock(tx, [player_id])
        yield tx, _player(tx, player_id)


def _player(tx: Connection, player_id: int) -> Player:
    if not (player := players.with_id(tx, player_id)):
        raise NotFound("That player is no longer here.")
    return player


def _activity_of(tx: Connection, found: list[Player]) -> list[Activity]:
    rows = tx.execute(_PLAY, {"ids": [player.id for player in found]})
    play = {player_id: figures for player_id, *figures in rows}
    return [Activity(player, *play.get(player.id, ())) for player in found]
