"""Who has had help with what. Every kind of help goes through `helping`."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, select

from app.errors import Sealed
from app.people import advantages, players
from app.play.games import Record
from app.store.database import Database, upsert
from app.store.tables import games, helped_deals


@contextmanager
def helping(db: Database, record: Record) -> Iterator[None]:
    """Help is refused under seal. Only help that was given goes on record."""
    require_unsealed(record)
    yield
    # A game that is marked has its deal on record already.
    if not record.helped:
        with db.write() as tx:
            _put_on_record(tx, record)


def require_unsealed(record: Record) -> None:
    if record.access.solver:
        return
    if record.challenge:
        raise Sealed("The solver gives no help with a challenge until you win or give up.")
    raise Sealed("The solver gives no help with a daily deal until an hour after its day ends.")


def _put_on_record(tx: Connection, record: Record) -> None:
    """Marks the player's unwon games of the deal, and their open entries.

    Later ones are marked as they start.
    """
    # Starting a game takes this lock too, so none can slip in between.
    players.lock(tx, [record.player_id])
    # Read again, since the player may have been merged or deleted during the search.
    deal = select(*(games.c[column.name] for column in helped_deals.c)).filter_by(id=record.id)
    which: dict[str, object] = {"id": record.id}
    if record.seed and (row := tx.execute(deal).first()):
        which = row._asdict()
        tx.execute(upsert(tx, helped_deals).values(which).on_conflict_do_nothing())
    unwon = games.update().filter_by(**which, won=False).values(helped=True)
    advantages.mark_helped(tx, tx.scalars(unwon.returning(games.c.id)).all())
