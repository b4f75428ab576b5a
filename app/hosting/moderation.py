"""Keeping the leaderboards friendly. Each change returns None if its player or club is gone."""

from app.clubs import clubs
from app.people import players
from app.people.players import Player
from app.store.database import Database


def find_players(db: Database, text: str) -> list[Player]:
    with db.read() as tx:
        return players.search(tx, text)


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
