"""Each player's sums over a month of daily deals, kept so that standings need not add them up.

A move only marks its attempt as uncounted, and its player's totals are out of date until the next
recount. A merge recounts too.
"""

from collections.abc import Collection
from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, Select, case, exists, func, literal, select

from app.engine.catalogue import GAMES
from app.engine.rules import Rules
from app.people import players
from app.store.database import Database
from app.store.tables import attempts, contests
from app.store.tables import monthly_totals as totals

# Small transactions, so that moves are not kept waiting.
_BATCH = 100

_marked = attempts.alias("marked")
OUT_OF_DATE = select(_marked.c.player_id).where(_marked.c.uncounted)


def month_of(day: date) -> int:
    return day.year * 100 + day.month


def added_up(rules: Rules, day: date, whose: ColumnElement[bool]) -> Select[*tuple[object, ...]]:
    """The rows that `monthly_totals` should have for the day's month, from the attempts."""
    first = day.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    days = select(contests.c.id).where(
        contests.c.game == rules.name, contests.c.day >= first, contests.c.day < following
    )
    return (
        select(attempts.c.player_id, literal(rules.name).label("game"))
        .add_columns(literal(month_of(day)).label("month"), func.count().label("days"))
        .add_columns(func.count(case((attempts.c.cards_left == 0, 1))).label("wins"))
        .add_columns(func.sum(rules.winning_score - attempts.c.cards_left).label("score"))
        .add_columns(*(func.sum(attempts.c[name]).label(name) for name in ("moves", "millis")))
        .where(whose, attempts.c.contest_id.in_(days), attempts.c.has_moved)
        .group_by(attempts.c.player_id)
    )


def catch_up(db: Database) -> None:
    with db.read() as tx:
        behind = tx.scalars(OUT_OF_DATE.distinct()).all()
    for start in range(0, len(behind), _BATCH):
        with db.write() as tx:
            players.lock(tx, batch := behind[start : start + _BATCH])
            _recount(tx, batch, attempts.c.uncounted)


def recount_all(tx: Connection, player_id: int) -> None:
    """The player must be locked."""
    is_daily = exists().where(contests.c.id == attempts.c.contest_id, contests.c.day.is_not(None))
    _recount(tx, [player_id], attempts.c.has_moved & is_daily)


def _recount(tx: Connection, player_ids: Collection[int], which: ColumnElement[bool]) -> None:
    """The marks go first, so a move that is made meanwhile is either counted or marks again."""
    theirs = attempts.c.player_id.in_(player_ids)
    unmark = attempts.update().where(theirs, which).values(uncounted=False)
    changed = set(tx.scalars(unmark.returning(attempts.c.contest_id)))
    days = select(contests.c.game, contests.c.day).where(contests.c.id.in_(changed))
    for game, month in {(game, day.replace(day=1)) for game, day in tx.execute(days).all()}:
        old = totals.delete().filter_by(game=game, month=month_of(month))
        tx.execute(old.where(totals.c.player_id.in_(player_ids)))
        tx.execute(
            totals.insert().from_select(list(totals.c), added_up(GAMES[game], month, theirs))
        )
