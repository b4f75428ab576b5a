"""Whose replay a visitor may watch. The boards that list a game say how they stand to it."""

from dataclasses import replace

from sqlalchemy import Connection, select

from app.clock import Millis
from app.contests import leaderboard
from app.errors import Sealed
from app.play import games
from app.play.access import Viewer, access, is_owed_a_result
from app.play.games import Record
from app.store.tables import contests


def watchable(tx: Connection, game_id: str, viewer_id: int | None, now: Millis) -> Record:
    """The game's record, if this viewer may watch it."""
    record = games.find(tx, game_id, now)
    if record.player_id == viewer_id:
        return record
    owes_result = is_owed_a_result(by=viewer_id).label("owes_result")
    listing = select(contests.c.closes_at, contests.c.challenge, owes_result)
    boards = tx.execute(listing.where(leaderboard.lists(game_id)).order_by(contests.c.id)).all()
    for board in boards:
        if access(Viewer.SPECTATOR, board.closes_at, now, owes_result=board.owes_result).replay:
            # It may be in another challenge too, whose link is not this viewer's to have.
            return replace(record, challenge=board.challenge)
    if not boards:
        raise games.no_such_game()
    if boards[0].challenge:
        raise Sealed("Other players’ replays open once you have won the challenge or given up.")
    raise Sealed("Other players’ replays open an hour after the day ends.")
