"""A player's totals, bests and past games."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, case, func, literal, null, select, union_all

from app.clock import SECOND, Millis
from app.play import games
from app.play.games import Record
from app.store import tables
from app.store.tables import pruned_totals


@dataclass(frozen=True)
class Totals:
    played: int = 0
    won: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    least_millis: Millis | None = None


class Bests(NamedTuple):
    moves: int
    seconds: int


def totals(tx: Connection, player_id: int | None) -> dict[str, Totals]:
    """By game. Best results leave out games begun from a layout or helped by the solver."""
    game = tables.games.c
    kept = select(
        game.game,
        func.count().label("played"),
        func.count(case((game.won, 1))).label("won"),
        func.max(case((games.UNAIDED, game.best_score))).label("score"),
        func.min(case((games.UNAIDED & game.won, game.moves))).label("moves"),
        func.min(case((games.UNAIDED & game.won, game.millis))).label("millis"),
    ).where(game.player_id == player_id, game.moves > 0)
    tally = pruned_totals.c
    pruned = select(tally.game, tally.played, literal(0), tally.best_score, null(), null())
    both = union_all(kept.group_by(game.game), pruned.where(tally.player_id == player_id))
    row = both.subquery().c
    query = select(
        row.game,
        func.sum(row.played),
        func.sum(row.won),
        func.max(row.score),
        func.min(row.moves),
        func.min(row.millis),
    )
    return {
        name: Totals(int(played), int(wins), *best)
        for name, played, wins, *best in tx.execute(query.group_by(row.game))
    }


def past_games(
    tx: Connection, player_id: int | None, now: Millis, skip: int, limit: int
) -> list[Record]:
    game = tables.games.c
    query = games.ROWS.where(game.player_id == player_id, game.moves > 0)
    rows = tx.execute(query.order_by(game.created_at.desc(), game.id).offset(skip).limit(limit))
    return [games.to_record(row, now) for row in rows]


def other_wins(tx: Connection, won: Record) -> Bests | None:
    """As in the totals, wins from a layout or with the solver's help are left out."""
    game = tables.games.c
    query = select(func.min(game.moves), func.min(game.millis)).where(
        game.player_id == won.player_id,
        game.game == won.rules.name,
        game.id != won.id,
        game.won,
        games.UNAIDED,
    )
    moves, millis = tx.execute(query).one()
    return None if moves is None else Bests(moves, millis // SECOND)
