"""A contest's ranking. Every query here reads the ranking index."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select, tuple_

from app.clock import SECOND, Millis
from app.clubs.clubs import Club, member_ids
from app.contests.contest import Contest
from app.people.names import stored_name
from app.store.database import AnyRow
from app.store.tables import attempts, contests, players

# Unhelped, best score, fewest moves, least time, first there. The id settles a tie to the
# millisecond.
_ORDER = (
    attempts.c.helped,
    attempts.c.cards_left,
    attempts.c.moves,
    attempts.c.millis,
    attempts.c.reached_at,
    attempts.c.player_id,
)
_ENTRIES = select(*_ORDER, attempts.c.game_id, players.c.name, players.c.chose_name).join(players)
_HIDDEN = select(players.c.id).where(players.c.hidden).correlate(None)


@dataclass(frozen=True)
class Entry:
    rank: int
    name: str
    score: int
    moves: int
    seconds: int
    helped: bool
    player_id: int
    game_id: str


@dataclass(frozen=True)
class Board:
    top: list[Entry]
    own: Entry | None
    players_by_score: dict[int, int]
    winning_score: int

    @property
    def played(self) -> int:
        return sum(self.players_by_score.values())

    @property
    def won(self) -> int:
        return self.players_by_score.get(self.winning_score, 0)

    def histogram(self, width: int) -> dict[range, int]:
        """How many players have each band of scores. A win is a band of its own."""
        win = self.winning_score
        starts = [*range(0, win, width), win, win + 1]
        bands = [range(start, stop) for start, stop in pairwise(starts)]
        return {band: sum(self.players_by_score.get(score, 0) for score in band) for band in bands}


class Activity(NamedTuple):
    players: int
    # When the result of someone other than the viewer last changed, or 0.
    news_at: Millis


def top(tx: Connection, contest: Contest, limit: int, club: Club | None = None) -> list[Entry]:
    rows = tx.execute(_ENTRIES.where(_listed(contest, club)).order_by(*_ORDER).limit(limit))
    return [_entry(contest, rank, row) for rank, row in enumerate(rows, start=1)]


def board(
    tx: Connection, contest: Contest, player_id: int | None, limit: int, club: Club | None = None
) -> Board:
    tally = select(attempts.c.cards_left, func.count()).where(_listed(contest, club))
    win, by_score = contest.rules.winning_score, Counter[int]()
    # Grouped as the index is.
    for cards_left, count in tx.execute(tally.group_by(attempts.c.helped, attempts.c.cards_left)):
        by_score[win - cards_left] += count
    return Board(
        top(tx, contest, limit, club), own_entry(tx, contest, player_id, club), by_score, win
    )


def own_entry(
    tx: Connection, contest: Contest, player_id: int | None, club: Club | None = None
) -> Entry | None:
    row = tx.execute(_ENTRIES.where(_listed(contest), attempts.c.player_id == player_id)).first()
    if not row:
        return None
    ahead = select(func.count()).where(_listed(contest, club), tuple_(*_ORDER) < row[: len(_ORDER)])
    return _entry(contest, tx.execute(ahead).scalar_one() + 1, row)


def activity(tx: Connection, contest: Contest, player_id: int | None) -> Activity:
    news_at = case((attempts.c.player_id == player_id, 0), else_=attempts.c.reached_at)
    query = select(func.count(), func.coalesce(func.max(news_at), 0)).where(_listed(contest))
    return Activity(*tx.execute(query).one())


def lists(game_id: str) -> ColumnElement[bool]:
    """Of a contest: whether the game is on its board."""
    return contests.c.id.in_(
        select(attempts.c.contest_id).where(attempts.c.game_id == game_id, _is_public())
    )


def is_shown(player_id: ColumnElement[int], club: Club | None = None) -> ColumnElement[bool]:
    """Whether the player is on the club's boards, or with no club on everyone's."""
    is_public = player_id.not_in(_HIDDEN)
    return is_public & player_id.in_(member_ids(club)) if club else is_public


def _listed(contest: Contest, club: Club | None = None) -> ColumnElement[bool]:
    return (attempts.c.contest_id == contest.id) & _is_public(club)


def _is_public(club: Club | None = None) -> ColumnElement[bool]:
    return attempts.c.has_moved & is_shown(attempts.c.player_id, club)


def _entry(contest: Contest, rank: int, row: AnyRow) -> Entry:
    return Entry(
        rank=rank,
        name=stored_name(row.name, row.chose_name),
        score=contest.rules.winning_score - row.cards_left,
        moves=row.moves,
        seconds=row.millis // SECOND,
        helped=row.helped,
        player_id=row.player_id,
        game_id=row.game_id,
    )
