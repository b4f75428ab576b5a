"""How challenges stand for one viewer: the board of one, and the list of their own."""

import zlib
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import Connection, func, select, union

from app.challenges import challenges
from app.challenges.challenges import Challenge
from app.clock import Millis
from app.contests import attempts, leaderboard
from app.contests.leaderboard import Activity, Board, Entry
from app.store import tables
from app.store.tables import challengers, contests


class Size(StrEnum):
    """Where a board is shown."""

    PAGE = auto()
    # At the end of a game.
    BRIEF = auto()
    # For a whole room, so nobody on it is "you".
    SCREEN = auto()


# As many as each has room for, besides the viewer's own.
_MOST_ENTRIES = {Size.PAGE: 100, Size.BRIEF: 3, Size.SCREEN: 10}


@dataclass(frozen=True)
class Scoreboard:
    """What a challenge's page and its table show."""

    size: Size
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

    @property
    def winner(self) -> Entry | None:
        """Of a tournament that is settled, unless they have since been deleted or hidden."""
        won = self.challenge.winning_game
        return next((entry for entry in self.board.top if entry.game_id == won), None)

    @property
    def checksum(self) -> str:
        """It changes with anything on the board, so an open page can ask whether it is behind."""
        rematch = self.rematch and self.rematch.link_id
        stage = self.challenge.is_sealed, self.challenge.is_settled
        shown = self.board, stage, rematch, self.news_at
        return f"{zlib.crc32(repr(shown).encode()):x}"


@dataclass(frozen=True)
class Listed:
    challenge: Challenge
    activity: Activity
    # None before the player's first move.
    own: Entry | None


def scoreboard(
    tx: Connection, challenge: Challenge, viewer_id: int | None, now: Millis, size: Size
) -> Scoreboard:
    return Scoreboard(
        size,
        challenge,
        leaderboard.board(tx, challenge, viewer_id, _MOST_ENTRIES[size]),
        attempts.game_of(tx, challenge, viewer_id),
        challenges.rematch_of(tx, challenge, viewer_id, now),
        leaderboard.activity(tx, challenge, viewer_id).news_at,
    )


def liveliest(
    tx: Connection, player_id: int | None, now: Millis, limit: int, skip: int = 0
) -> list[Listed]:
    """Those that they made, entered or were offered as a rematch, with the latest news first."""
    if player_id is None:
        return []
    first, entries = contests.alias("first"), tables.attempts
    finished = select(first.c.challenge).join(entries).where(entries.c.player_id == player_id)
    is_over = entries.c.final_at.is_not(None) | (first.c.closes_at <= now)
    theirs = union(
        select(entries.c.contest_id).filter_by(player_id=player_id),
        select(challengers.c.contest_id).filter_by(player_id=player_id),
        select(contests.c.id).where(contests.c.rematch_of.in_(finished.where(is_over))),
    )
    last_result = select(func.max(entries.c.reached_at)).where(
        entries.c.contest_id == contests.c.id, entries.c.reached_at > contests.c.opens_at
    )
    last_event = func.coalesce(last_result.scalar_subquery(), contests.c.opens_at)
    query = select(contests.c.id).where(
        contests.c.id.in_(theirs), contests.c.challenge.is_not(None)
    )
    query = query.order_by(last_event.desc(), contests.c.id.desc())
    return with_ids(tx, list(tx.scalars(query.offset(skip).limit(limit))), player_id, now)


def with_ids(tx: Connection, ids: list[int], player_id: int, now: Millis) -> list[Listed]:
    found = challenges.where(tx, contests.c.id.in_(ids), player_id, now) if ids else []
    return [
        Listed(
            one, leaderboard.activity(tx, one, player_id), leaderboard.own_entry(tx, one, player_id)
        )
        for one in sorted(found, key=lambda one: ids.index(one.id))
    ]
