"""Deleting what can be worked out again, and games in which nothing happened."""

from sqlalchemy import ColumnElement, Table, exists, select, tuple_

from app.clock import Millis
from app.store.database import Database
from app.store.ownership import owner_columns
from app.store.tables import answers, contests, games, proven_deals

# Small transactions, so that moves are not kept waiting.
_BATCH = 200

_IS_UNTOUCHED = (
    games.c.step == 0,
    ~games.c.won,
    ~games.c.helped,
    games.c.contest_id.is_(None),
    # Nothing would be deleted with it, such as an entry or a solution that was watched.
    *(~exists().where(it == games.c.id) for it in owner_columns(games) if it.table is not answers),
)
# The link of such a deal still deals the same cards, and the solver can win them again.
_IS_UNPLAYED = (
    ~exists().where(games.c.seed == proven_deals.c.seed),
    proven_deals.c.seed.not_in(select(contests.c.seed)),
)


def prune(db: Database, idle_since: Millis) -> None:
    _delete(db, games, games.c.updated_at < idle_since, *_IS_UNTOUCHED)
    _delete(db, proven_deals, proven_deals.c.dealt_at < idle_since, *_IS_UNPLAYED)
    _delete(db, answers, answers.c.asked_at < idle_since)


def _delete(db: Database, table: Table, *which: ColumnElement[bool]) -> None:
    """It passes over a locked row. Waiting for nobody, it can be in no deadlock."""
    key = list(table.primary_key)
    with db.read() as tx:
        found = tx.scalars(select(key[0]).where(*which).distinct()).all()
    for start in range(0, len(found), _BATCH):
        # Asked again under lock: a player may have come back, or another worker been first.
        batch = select(*key).where(key[0].in_(found[start : start + _BATCH]), *which)
        free = batch.with_for_update(skip_locked=True).correlate(None)
        with db.write() as tx:
            tx.execute(table.delete().where(tuple_(*key).in_(free)))
