"""Who has had help with what. Every kind of help is refused under seal, and recorded, here."""

from sqlalchemy import Connection, select

from app.clock import Millis
from app.contests import helped
from app.errors import Sealed
from app.people import players
from app.people.visitor import Visitor
from app.play.games import Record, SavedGame, no_such_game
from app.play.logbook import require_step
from app.play.service import own_game
from app.store.database import upsert
from app.store.tables import attempts, games, helped_deals


def game_to_help(visitor: Visitor, game_id: str, step: int | None = None) -> SavedGame:
    """The visitor's own game, unless it is sealed or has left the step that they ask about."""
    saved = own_game(visitor, game_id)
    if not saved.record.is_sealed:
        if step is not None:
            require_step(saved.record, step)
        return saved
    if saved.record.challenge:
        raise Sealed("The computer gives no help with a challenge until you win or give up.")
    raise Sealed("The computer gives no help with a daily deal until an hour after its day ends.")


def note_help(visitor: Visitor, record: Record) -> None:
    """For an answer that tells the player something, before they are given it."""
    # A game that is marked has its deal on record already.
    if not record.helped:
        with visitor.db.write() as tx:
            put_on_record(tx, record.id, visitor.now)


def put_on_record(tx: Connection, game_id: str, now: Millis) -> None:
    """Marks the player's unwon games of the deal, and their open entries.

    Later ones are marked as they start. That takes the player's lock too, so none slips in between.
    """
    # Read again, since the player may have been merged or deleted during the search.
    players.lock_whoever(tx, select(games.c.player_id).filter_by(id=game_id))
    told = select(*games.c["player_id", "game", "rules", "seed", "deal"]).filter_by(id=game_id)
    if not (row := tx.execute(told).first()):
        raise no_such_game()
    unwon = select(games.c.id).filter_by(player_id=row.player_id, deal=row.deal, won=False)
    marked = tx.scalars(unwon.order_by(games.c.id).with_for_update()).all()
    tx.execute(games.update().where(games.c.id.in_(marked)).values(helped=True))
    new = upsert(tx, helped_deals).values(**row._asdict(), helped_at=now)
    tx.execute(new.on_conflict_do_nothing())
    helped.mark_open_entries(tx, attempts.c.game_id.in_(marked))
