"""What a player has made of past daily deals outside the ranking."""

from datetime import date

from sqlalchemy import Connection, func, select

from app.engine.rules import Rules
from app.store.tables import contests, games


def best_scores(tx: Connection, player_id: int | None, rules: Rules) -> dict[date, int]:
    """The best that any game of each day's deal reached, ranked or not."""
    day = func.coalesce(contests.c.day, games.c.archived_day)
    query = (
        select(day, func.max(games.c.best_score))
        .outerjoin_from(games, contests)
        .where(games.c.player_id == player_id, games.c.game == rules.name)
        .where(games.c.moves > 0, day.is_not(None))
    )
    return dict(tx.execute(query.group_by(day)).all())
