"""A contest's ranking, and whose replay it lets a visitor watch. It reads the ranking index."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, func, select, tuple_

from app.clock import SECOND, Millis
from app.contests.attempts import Contest, Mark
from app.errors import Sealed
from app.people import names
from app.play import games
from app.play.access import is_owed_a_result, is_sealed
from app.play.games import Record
from app.store.database import AnyRow
from app.store.tables import attempts, contests, players

# The ids of the players to rank, such as a club's members. None is everyone.
Among = Select[int] | None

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
class Ranked:
    rank: int
    name: str
    player_id: int


@dataclass(frozen=True)
class Entry(Ranked):
    score: int
    moves: int
    seconds: int
    helped: bool
    game_id: str

    def lead_over(self, mark: Mark) -> int:
        """In cards, or between equal scores in moves. Below zero if the mark is the better."""
        return self.score - mark.score or mark.moves - self.moves


@dataclass(frozen=True)
class Ranking:
    """The best, and the viewer wherever they stand: of one deal, or of a month."""

    top: Sequence[Ranked]
    own: Ranked | None

    @property
    def namesakes(self) -> dict[int, int]:
        """Of players who share a name, the longest known is number one."""
        shown = [*self.top, self.own] if self.own else self.top
        return names.namesakes(dict(sorted((each.player_id, each.name) for each in shown)))


@dataclass(frozen=True)
class Board(Ranking):
    top: list[Entry]
    own: Entry | None
    players_by_score: dict[int, int]
    winning_score: int
    computer: Mark | None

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


def top(tx: Connection, contest: Contest, limit: int, among: Among = None) -> list[Entry]:
    rows = tx.execute(_ENTRIES.where(_listed(contest, among)).order_by(*_ORDER).limit(limit))
    return [_entry(contest, rank, row) for rank, row in enumerate(rows, start=1)]


def board(
    tx: Connection, contest: Contest, player_id: int | None, limit: int, among: Among = None
) -> Board:
    tally = select(attempts.c.cards_left, func.count()).where(_listed(contest, among))
    win, by_score = contest.rules.winning_score, Counter[int]()
    # Grouped as the index is.
    for cards_left, count in tx.execute(tally.group_by(attempts.c.helped, attempts.c.cards_left)):
        by_score[win - cards_left] += count
    best = top(tx, contest, limit, among)
    own = next((entry for entry in best if entry.player_id == player_id), None)
    if player_id is not None and not own:
        own = own_entry(tx, contest, player_id, among)
    return Board(best, own, by_score, win, contest.computer)


def own_entry(
    tx: Connection, contest: Contest, player_id: int | None, among: Among = None
) -> Entry | None:
    row = tx.execute(_ENTRIES.where(_listed(contest), attempts.c.player_id == player_id)).first()
    if not row:
        return None
    ahead = select(func.count()).where(
        _listed(contest, among), tuple_(*_ORDER) < row[: len(_ORDER)]
    )
    return _entry(contest, tx.execute(ahead).scalar_one() + 1, row)


def activity(tx: Connection, contest: Contest, player_id: int | None) -> Activity:
    news_at = case((attempts.c.player_id == player_id, 0), else_=attempts.c.reached_at)
    query = select(func.count(), func.coalesce(func.max(news_at), 0)).where(_listed(contest))
    return Activity(*tx.execute(query).one())


def watchable(tx: Connection, game_id: str, viewer_id: int | None, now: Millis) -> Record:
    """The game's record, if it is the viewer's own or on a board that is open to them."""
    record = games.find(tx, game_id, now)
    if record.player_id == viewer_id:
        return record
    owes_result = is_owed_a_result(by=viewer_id).label("owes_result")
    listing = select(contests.c.closes_at, contests.c.challenge, owes_result)
    entered = select(attempts.c.contest_id).where(attempts.c.game_id == game_id, _is_public())
    boards = tx.execute(listing.where(contests.c.id.in_(entered)).order_by(contests.c.id)).all()
    for board in boards:
        if not is_sealed(board, now):
            # It may be in another challenge too, whose link is not this viewer's to have.
            return record._replace(challenge=board.challenge)
    if not boards:
        raise games.no_such_game()
    if boards[0].challenge:
        raise Sealed("Other players’ replays open once you have won the challenge or given up.")
    raise Sealed("Other players’ replays open an hour after the day ends.")


def is_shown(player_id: ColumnElement[int], among: Among = None) -> ColumnElement[bool]:
    is_public = player_id.not_in(_HIDDEN)
    return is_public if among is None else is_public & player_id.in_(among)


def _listed(contest: Contest, among: Among = None) -> ColumnElement[bool]:
    return (attempts.c.contest_id == contest.id) & _is_public(among)


def _is_public(among: Among = None) -> ColumnElement[bool]:
    return attempts.c.has_moved & is_shown(attempts.c.player_id, among)


def _entry(contest: Contest, rank: int, row: AnyRow) -> Entry:
    return Entry(
        rank=rank,
        name=names.stored_name(row.name, row.chose_name),
        score=contest.rules.winning_score - row.cards_left,
        moves=row.moves,
        seconds=row.millis // SECOND,
        helped=row.helped,
        player_id=row.player_id,
        game_id=row.game_id,
    )
