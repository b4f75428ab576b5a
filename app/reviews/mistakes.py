"""The losing moves that a player's reviews have explained, for puzzles and statistics."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.clock import Millis
from app.engine.actions import read_line
from app.engine.moves import play_line
from app.play import games
from app.play.games import Record
from app.solver.reasons.reason import Reason
from app.solver.review.findings import FINDINGS
from app.solver.review.mistake import Mistake
from app.solver.review.odds import Cause
from app.store import tables


class ReviewedMistake(NamedTuple):
    game: Record
    # In notation: the game's moves up to and including the losing one, and a win from before it.
    lead_up: str
    win: str
    reason: Reason

    @property
    def number(self) -> int:
        """Of the losing move, from 1."""
        return len(self.lead_up.split())


def of_player(tx: Connection, player_id: int, now: Millis) -> list[ReviewedMistake]:
    """From the game last played, backwards. Bad luck is no mistake, and a sealed game has none."""
    query = (
        games.ROWS.add_columns(tables.reviews.c.findings)
        .join(tables.reviews, tables.reviews.c.game_id == tables.games.c.id)
        .where(tables.games.c.player_id == player_id)
        .order_by(tables.games.c.updated_at.desc(), tables.games.c.id, tables.reviews.c.line)
    )
    # A game that was played on may have several reviews that blame the same move.
    found: dict[tuple[str, str], ReviewedMistake] = {}
    for row in tx.execute(query):
        game, findings = games.to_record(row, now), FINDINGS.validate_python(row.findings)
        if findings.reason and findings.cause is not Cause.LUCK and game.access.solver:
            mistake = ReviewedMistake(game, findings.lead_up, findings.win, findings.reason)
            found.setdefault((game.id, findings.lead_up), mistake)
    return list(found.values())


def with_open_cards(tx: Connection, reviewed: ReviewedMistake, now: Millis) -> Mistake:
    """With its position, which takes a replay of the game."""
    *moves, losing = read_line(reviewed.lead_up)
    before = play_line(games.reload(tx, reviewed.game, now).game.opening, moves)[-1]
    return Mistake(before, losing, read_line(reviewed.win), reviewed.reason)
