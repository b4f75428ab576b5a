"""Deleting what was abandoned with almost no play. Statistics stay as they were."""

from typing import Any

from sqlalchemy import ColumnElement, case, exists, literal, select

from app.clock import Millis
from app.play.games import UNAIDED
from app.store.database import Database
from app.store.tables import answers, contests, games, proven_deals, pruned_totals

MOST_ACTIONS = 3
# Small transactions, so that moves are not kept waiting.
_BATCH = 200
_KEPT_OF_A_GAME: dict[str, ColumnElement[Any]] = {
    "player_id": games.c.player_id,
    "game": games.c.game,
    "level": games.c.level,
    "played": literal(1),
    # A game begun from a layout has no place in a run of wins.
    "started_at": case((games.c.seed.is_not(None), games.c.created_at)),
    "best_score": case((UNAIDED, games.c.best_score)),
}


def prune(db: Database, idle_since: Millis) -> None:
    _prune_games(db, idle_since)
    _prune_proofs(db, idle_since)
    with db.write() as tx:
        tx.execute(answers.delete().where(answers.c.asked_at < idle_since))


def _prune_games(db: Database, idle_since: Millis) -> None:
    abandoned = select(games.c.id).where(
        games.c.step <= MOST_ACTIONS,
        games.c.updated_at < idle_since,
        ~games.c.won,
        games.c.contest_id.is_(None),
    )
    with db.read() as tx:
        found = tx.scalars(abandoned).all()
    for start in range(0, len(found), _BATCH):
        with db.write() as tx:
            # Asked again under lock: a player may have come back, or another worker been first.
            batch = abandoned.where(games.c.id.in_(found[start : start + _BATCH]))
            doomed = games.c.id.in_(tx.scalars(batch.with_for_update(skip_locked=True)).all())
            tally = select(*_KEPT_OF_A_GAME.values()).where(doomed, games.c.moves > 0)
            tx.execute(pruned_totals.insert().from_select(list(_KEPT_OF_A_GAME), tally))
            tx.execute(games.delete().where(doomed))


def _prune_proofs(db: Database, dealt_before: Millis) -> None:
    """The link of such a deal still deals the same cards, but is not known to be winnable."""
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
            tx.execute(proven_deals.delete().where(in_batch, is_unplayed))
