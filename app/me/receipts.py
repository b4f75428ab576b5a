"""Receipts of the forms that were sent lately. Whoever claims one first acts on its form."""

from sqlalchemy import func, select

from app.clock import HOUR, MINUTE
from app.me import accounts
from app.people import players
from app.people.visitor import Visitor
from app.store.database import upsert
from app.store.tables import games, receipts

KEPT_FOR = HOUR
# Far past a request's deadline, so whoever holds such a claim has crashed.
_ABANDONED_AFTER = MINUTE


def claim(visitor: Visitor, form_hash: str) -> tuple[bool, str | None]:
    """Whether this sending is the first, and the first one's answer if it has come."""
    now = visitor.now
    expired = select(receipts.c.form_hash).where(receipts.c.sent_at < now - KEPT_FOR)
    unlocked = expired.with_for_update(skip_locked=True)
    with visitor.db.write() as tx:
        tx.execute(receipts.delete().where(receipts.c.form_hash.in_(unlocked)))
        insert = upsert(tx, receipts).values(form_hash=form_hash, sent_at=now)
        insert = insert.on_conflict_do_update(
            index_elements=["form_hash"],
            set_={"sent_at": now},
            where=receipts.c.answer.is_(None) & (receipts.c.sent_at < now - _ABANDONED_AFTER),
        )
        is_first = tx.execute(insert.returning(receipts.c.form_hash)).first() is not None
        return is_first, tx.scalar(select(receipts.c.answer).filter_by(form_hash=form_hash))


def settle(visitor: Visitor, form_hash: str, answer: str) -> None:
    with visitor.db.write() as tx:
        tx.execute(receipts.update().filter_by(form_hash=form_hash).values(answer=answer))


def release(visitor: Visitor, form_hash: str) -> None:
    with visitor.db.write() as tx:
        tx.execute(receipts.delete().filter_by(form_hash=form_hash))


def progress(visitor: Visitor, token: str) -> str:
    """Changes when the device's player plays on, joins, renames, makes a code, merges or leaves."""
    with visitor.db.read() as tx:
        if not (player := players.identify(tx, token)):
            return "gone"
        actions = tx.scalar(select(func.sum(games.c.step)).filter_by(player_id=player.id))
        return repr((accounts.belongings(tx, player), actions))
