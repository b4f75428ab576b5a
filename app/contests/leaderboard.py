"""A contest's ranking. Every query here reads the ranking index."""

from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from app.clock import SECOND
from app.contests.contest import Contest
from app.people.names import stored_name
from app.store.database import AnyRow
from app.store.tables import attempts, players

# Best score, fewest moves, least time, first there. The id settles a tie to the millisecond.
_ORDER = (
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


def top(tx: Connection, contest: Contest, limit: int) -> list[Entry]:
    rows = tx.execute(_ENTRIES.where(_listed(contest)).order_by(*_ORDER).limit(limit))
    return [_entry(contest, rank, row) for rank, row in enumerate(rows, start=1)]


def board(tx: Connection, contest: Contest, player_id: int | None, limit: int) -> Board:
    tally = select(attempts.c.cards_left, func.count()).where(_listed(contest))
    counts = tx.execute(tally.group_by(attempts.c.cards_left))
    win = contest.rules.winning_score
    by_score = {win - cards_left: count for cards_left, count in counts}
    return Board(top(tx, contest, limit), own_entry(tx, contest, player_id), by_score, win)


def own_entry(tx: Connection, contest: Contest, player_id: int | None) -> Entry | None:
    row = tx.execute(_ENTRIES.where(_listed(contest), attempts.c.player_id == player_id)).first()
    if not row:
        return None
    ahead = select(func.count()).where(_listed(contest), tuple_(*_ORDER) < row[: len(_ORDER)])
    return _entry(contest, tx.execute(ahead).scalar_one() + 1, row)


def is_listed(tx: Connection, game_id: str) -> bool:
    query = select(attempts.c.game_id).where(attempts.c.game_id == game_id, _is_public())
    return tx.scalar(query) is not None


def _listed(contest: Contest) -> ColumnElement[bool]:
    return (attempts.c.contest_id == contest.id) & _is_public()


def _is_public() -> ColumnElement[bool]:
    return attempts.c.has_moved & attempts.c.player_id.not_in(_HIDDEN)


def _entry(contest: Contest, rank: int, row: AnyRow) -> Entry:
    return Entry(
        rank=rank,
        name=stored_name(row.name, row.chose_name),
        score=contest.rules.winning_score - row.cards_left,
        moves=row.moves,
        seconds=row.millis // SECOND,
        player_id=row.player_id,
        game_id=row.game_id,
    )
