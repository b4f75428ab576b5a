"""How a challenge stands for one viewer: what its page and its table show."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.challenges import challenges
from app.challenges.challenges import Challenge
from app.clock import Millis
from app.contests import attempts, leaderboard
from app.contests.leaderboard import Board, Entry

_TOP_ENTRIES = 100
# As many as the end of a game has room for, besides the viewer's own.
_BRIEF_ENTRIES = 3


@dataclass(frozen=True)
class Rivalry:
    challenge: Challenge
    board: Board
    # The viewer's game, once they have started.
    game_id: str | None
    rematch: Challenge | None
    # When another player's result last changed.
    news_at: Millis

    @property
    def to_beat(self) -> Entry | None:
        """The best of the others."""
        return next((entry for entry in self.board.top if entry.game_id != self.game_id), None)


def of(
    tx: Connection, link_id: str, viewer_id: int | None, now: Millis, *, brief: bool = False
) -> Rivalry:
    challenge = challenges.find(tx, link_id, viewer_id, now)
    return Rivalry(
        challenge,
        leaderboard.board(tx, challenge, viewer_id, _BRIEF_ENTRIES if brief else _TOP_ENTRIES),
        attempts.game_of(tx, challenge, viewer_id),
        challenges.rematch_of(tx, challenge, viewer_id, now),
        leaderboard.activity(tx, challenge, viewer_id).news_at,
    )
