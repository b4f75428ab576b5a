"""A player's own bests: in a game, and on one deal."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.clock import SECOND, Millis
from app.engine.rules import Rules
from app.play.games import ROWS, UNAIDED, Record, to_record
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


def on_deal(
    tx: Connection, player_id: int | None, rules: Rules, seed: str, now: Millis
) -> Record | None:
    """Sealed games are left out, or a link could confirm a guess at their seed."""
    if player_id is None:
        return None
    query = ROWS.where(
        games.c.player_id == player_id,
        games.c.game == rules.name,
        games.c.rules == rules.house_rules_text,
        games.c.seed == seed,
        games.c.moves > 0,
    )
    rows = tx.execute(query.order_by(games.c.best_score.desc(), games.c.helped, games.c.moves))
    return next((record for row in rows.all() if (record := to_record(row, now)).seed), None)
