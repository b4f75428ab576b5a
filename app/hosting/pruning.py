"""Deleting what can be worked out again, and games in which nothing happened."""

from sqlalchemy import ColumnElement, Connection, Table, exists, select, tuple_

from app.clock import Millis
from app.store.database import Database
from app.store.tables import answers, contests, games, metadata, proven_deals

# Small transactions, so that moves are not kept waiting.
_BATCH = 200
# Whatever would be deleted with a game, such as an entry or a solution that was watched.
_BELONGINGS = [
    key.parent
    for table in metadata.sorted_tables
    for key in table.foreign_keys
    if key.references(games) and table is not answers
]


def prune(db: Database, idle_since: Millis) -> None:
    _prune_games(db, idle_since)
    _prune_proofs(db, idle_since)
    with db.write() as tx:
        _delete_unless_locked(tx, answers, answers.c.asked_at < idle_since)


def _prune_games(db: Database, idle_since: Millis) -> None:
    abandoned = select(games.c.id).where(
        games.c.step == 0,
        games.c.updated_at < idle_since,
        ~games.c.won,
        ~games.c.helped,
        games.c.contest_id.is_(None),
        *(~exists().where(game_id == games.c.id) for game_id in _BELONGINGS),
    )
    with db.read() as tx:
        found = tx.scalars(abandoned).all()
    for start in range(0, len(found), _BATCH):
        with db.write() as tx:
            # Asked again under lock: a player may have come back, or another worker been first.
            batch = abandoned.where(games.c.id.in_(found[start : start + _BATCH]))
            doomed = tx.scalars(batch.with_for_update(skip_locked=True)).all()
            tx.execute(games.delete().where(games.c.id.in_(doomed)))


def _prune_proofs(db: Database, dealt_before: Millis) -> None:
    """The link of such a deal still deals the same cards, and the solver can win them again."""
    is_unplayed = (
        (proven_deals.c.dealt_at < dealt_before)
        & ~exists().where(games.c.seed == proven_deals.c.seed)
        & proven_deals.c.seed.not_in(select(contests.c.seed))
    )
    with db.read() as tx:
        found = tx.scalars(select(proven_deals.c.seed).where(is_unplayed)).all()
    for start in range(0, len(found), _BATCH):
        in_batch = proven_deals.c.seed.in_(found[start : start + _BATCH])
        with db.write() as tx:
            _delete_unless_locked(tx, proven_deals, in_batch & is_unplayed)


def _delete_unless_locked(tx: Connection, table: Table, which: ColumnElement[bool]) -> None:
    """Pruning waits for nobody, so it can be in no deadlock."""
    free = select(*table.primary_key).where(which).with_for_update(skip_locked=True)
    tx.execute(table.delete().where(tuple_(*table.primary_key).in_(free.correlate(None))))
