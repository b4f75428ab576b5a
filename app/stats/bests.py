"""A player's own bests in a game."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.clock import SECOND
from app.play.games import UNAIDED, Record
from app.store.tables import games


class Bests(NamedTuple):
    moves: int
    seconds: int


def other_wins(tx: Connection, won: Record) -> Bests | None:
    """As in the statistics, wins from a layout or with the solver's help are left out."""
    query = select(func.min(games.c.moves), func.min(games.c.millis)).where(
        games.c.player_id == won.player_id,
        games.c.game == won.rules.name,
        games.c.id != won.id,
        games.c.won,
        UNAIDED,
    )
    moves, millis = tx.execute(query).one()
    return None if moves is None else Bests(moves, millis // SECOND)
