"""What a host does about players and clubs. A change returns None if its subject is gone."""

from dataclasses import dataclass, field

from sqlalchemy import func, select

from app.clock import Millis
from app.clubs import clubs
from app.host import site
from app.people import players, sign_in_links
from app.people.players import Player
from app.store.database import Database
from app.store.tables import games

_PLAY = select(games.c.player_id, func.count(), func.max(games.c.updated_at)).group_by(
    games.c.player_id
)


@dataclass(frozen=True)
class ListedPlayer:
    """What tells two players of one name apart."""

    player: Player
    games: int = 0
    last_played: Millis | None = None


@dataclass(frozen=True)
class Profile:
    activity: ListedPlayer
    is_site_private: bool
    has_working_link: bool
    # The link that was asked about, if it is theirs and works.
    link: str | None = field(repr=False)


@dataclass(frozen=True)
class Rescue:
    player: Player
    token: str = field(repr=False)


def find_players(db: Database, text: str) -> list[Player]:
    with db.read() as tx:
        return players.search(tx, text)


def lately_active(db: Database, text: str, most: int) -> tuple[list[ListedPlayer], int]:
    """Of the same players, those who played last, and how many there are in all."""
    matching = find_players(db, text)
    with db.read() as tx:
        play = {player_id: figures for player_id, *figures in tx.execute(_PLAY)}
    found = [ListedPlayer(player, *play.get(player.id, ())) for player in matching]
    found.sort(key=lambda each: (each.last_played or 0, each.player.id), reverse=True)
    return found[:most], len(found)


def profile(db: Database, player_id: int, link: str, now: Millis) -> Profile | None:
    with db.read() as tx:
        if not (player := players.with_id(tx, player_id)):
            return None
        play = tx.execute(_PLAY.filter_by(player_id=player_id)).first()
        return Profile(
            ListedPlayer(player, *play[1:]) if play else ListedPlayer(player),
            site.read(tx).is_private,
            any(each.still_works for each in sign_in_links.made_by_hosts(tx, player_id, now)),
            link if sign_in_links.still_works_for(tx, player_id, link, now) else None,
        )


def rescue(db: Database, player_id: int, now: Millis) -> Rescue | None:
    """Makes a link that signs a device in as the player, whose Settings tell of it."""
    with db.write() as tx:
        players.lock(tx, [player_id])
        if not (player := players.with_id(tx, player_id)):
            return None
        return Rescue(player, sign_in_links.make(tx, player_id, now, by_host=True))


def cancel_links(db: Database, player_id: int, now: Millis) -> None:
    with db.write() as tx:
        players.lock(tx, [player_id])
        sign_in_links.cancel_all(tx, player_id, now)


def set_put_out(db: Database, player_id: int, put_out: bool) -> str | None:
    """Returns their name. The invitation is replaced too, or they could come back as a newcomer."""
    with db.write() as tx:
        players.lock(tx, [player_id])
        if not (player := players.with_id(tx, player_id)):
            return None
        players.set_put_out(tx, player_id, put_out)
        if put_out and not player.put_out:
            site.change(tx, invitation=sign_in_links.new_token())
        return player.name


def reset_name(db: Database, player_id: int) -> tuple[str, str] | None:
    """Returns the name that they had, and the generated one that they have now."""
    with db.write() as tx:
        old = players.name_of(tx, player_id)
        return None if old is None else (old, players.reset_name(tx, player_id))


def set_hidden(db: Database, player_id: int, hidden: bool) -> str | None:
    """Returns their name."""
    with db.write() as tx:
        players.set_hidden(tx, player_id, hidden)
        return players.name_of(tx, player_id)


def find_clubs(db: Database, text: str) -> list[clubs.Summary]:
    with db.read() as tx:
        return clubs.search(tx, text)


def remove_club(db: Database, club_id: str) -> str | None:
    """Returns the name that it had."""
    with db.write() as tx:
        return clubs.delete(tx, club_id)
