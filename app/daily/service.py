"""What a visitor can do with the daily deal."""

from app.contests import attempts
from app.daily import days
from app.engine.catalogue import read_rules
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame


def start_or_resume(visitor: Visitor, game: str, day: str | None = None) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visitor.db.read() as tx:
        contest = days.on_day(tx, read_rules(game), day, visitor.now)
        player_id = visitor.player_id(tx)
        if game_id := attempts.game_of(tx, contest, player_id):
            return games.load(tx, game_id, player_id, visitor.now)
    with visitor.db.write() as tx:
        return attempts.start_or_resume(tx, contest, visitor.enrol(tx).id, visitor.now)
