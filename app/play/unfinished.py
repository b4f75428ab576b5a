"""The games that a player has left and may come back to."""

from dataclasses import dataclass
from math import ceil

from sqlalchemy import ColumnElement, Connection, func, select

from app.clock import Millis
from app.engine.view import View, view
from app.play import games, positions
from app.play.games import Record
from app.store import tables

_GAMES_A_PAGE = 10

_game = tables.games.c
# A dismissal holds for one step, so the next action ends it with nothing more to write.
_IS_DISMISSED = _game.dismissed_at_step.is_not_distinct_from(_game.step)


@dataclass(frozen=True)
class Unfinished:
    record: Record
    view: View


@dataclass(frozen=True)
class UnfinishedPage:
    games: list[Unfinished]
    number: int
    is_last: bool
    # The game that was just hidden, while that can be undone.
    dismissed: Record | None


def page(
    tx: Connection, player_id: int | None, now: Millis, number: int, dismissed_id: str
) -> UnfinishedPage:
    """A number beyond the last page gives the last."""
    last = max(ceil(count(tx, player_id) / _GAMES_A_PAGE), 1)
    number = min(number, last)
    found = newest(tx, player_id, now, _GAMES_A_PAGE, skip=(number - 1) * _GAMES_A_PAGE)
    return UnfinishedPage(
        found, number, number == last, dismissed(tx, dismissed_id, player_id, now)
    )


def newest(
    tx: Connection, player_id: int | None, now: Millis, limit: int, skip: int = 0
) -> list[Unfinished]:
    """Each game is derived from its log to see whether it is stuck, so ask for few."""
    query = games.ROWS.where(_listed(player_id)).order_by(_game.updated_at.desc(), _game.id)
    return [
        Unfinished(games.to_record(row, now), view(positions.current(tx, row)))
        for row in tx.execute(query.offset(skip).limit(limit)).all()
    ]


def count(tx: Connection, player_id: int | None) -> int:
    return tx.execute(select(func.count()).where(_listed(player_id))).scalar_one()


def dismissed(tx: Connection, game_id: str, player_id: int | None, now: Millis) -> Record | None:
    """The game, if it is this player's and is still dismissed."""
    query = games.ROWS.where(_game.id == game_id, _game.player_id == player_id, _IS_DISMISSED)
    row = tx.execute(query).first() if games.is_id(game_id) else None
    return games.to_record(row, now) if row else None


def set_dismissed(tx: Connection, game_id: str, player_id: int | None, is_dismissed: bool) -> None:
    own = tables.games.update().where(_game.id == game_id, _game.player_id == player_id)
    step = _game.step if is_dismissed else None
    if not games.is_id(game_id) or not tx.execute(own.values(dismissed_at_step=step)).rowcount:
        raise games.no_such_game()


def _listed(player_id: int | None) -> ColumnElement[bool]:
    """A deal that was only looked at, or asked about, is not a game to come back to."""
    return (_game.player_id == player_id) & ~_game.won & (_game.moves > 0) & ~_IS_DISMISSED
