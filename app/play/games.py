"""Stored games: starting one, and finding one."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.clock import Millis
from app.contests import helped
from app.deals import deals
from app.deals.deals import Deal
from app.engine.deal import deal
from app.engine.game import Game
from app.engine.layout import write_layout
from app.engine.likeness import fingerprint, seems_to_follow
from app.engine.position import Position
from app.engine.rules import Rules
from app.errors import NotFound
from app.play import positions
from app.play.access import is_final, is_owed_a_result, is_sealed
from app.solver.rating.levels import Level
from app.store.database import AnyRow, Database
from app.store.tables import attempts, contests, games, helped_deals

_ID = re.compile(r"[0-9a-f]{20}")


class Record(NamedTuple):
    """A game's row, as its player may know it: a sealed deal has no seed here."""

    id: str
    player_id: int
    rules: Rules
    seed: str | None
    # The day of the daily deal that it was started in, and when that or its tournament closes.
    daily: date | None
    closes_at: Millis | None
    # The id of the challenge that it was started in, or became the first entry of.
    challenge: str | None
    # Whether playing on can still change an entry on a board.
    is_ranked: bool
    # The score of its entry on a board, if it has one.
    ranked_score: int | None
    # The day of the past daily deal that it plays again, outside the contest.
    archived_day: date | None
    is_sealed: bool
    proven: bool
    level: Level | None
    # The length of the best other win known when this game was won. None while sealed.
    par: int | None
    helped: bool
    created_at: Millis
    updated_at: Millis
    step: int
    last_action: str | None
    millis: Millis
    score: int
    # A game is won once Finish is on offer, and these three count Finish as if it were pressed.
    moves: int
    best_score: int
    won: bool

    @property
    def is_played_out(self) -> bool:
        """Whether its last card has gone home."""
        return self.score == self.rules.winning_score

    @property
    def day(self) -> date | None:
        """The day that its deal is known by."""
        return self.daily or self.archived_day

    @property
    def is_in_contest(self) -> bool:
        return self.daily is not None or self.challenge is not None

    @property
    def is_unranked(self) -> bool:
        """Whether it is a game of a daily deal, and its win would not count or did not."""
        is_ranked_win = self.ranked_score == self.rules.winning_score
        return self.day is not None and not self.is_ranked and not is_ranked_win

    @property
    def has_unranked_score(self) -> bool:
        """Whether it is a game of a daily deal, and its best score is not the one on the board."""
        return self.day is not None and self.best_score != self.ranked_score


@dataclass(frozen=True, slots=True)
class SavedGame:
    record: Record
    game: Game


ROWS = (
    select(games, contests.c.day, contests.c.closes_at, contests.c.challenge)
    .add_columns(attempts.c.cards_left, attempts.c.final_at)
    # Asked of the player and not the game, since a merge can leave a game without its entry.
    .add_columns(is_owed_a_result(by=games.c.player_id).label("owes_result"))
    .outerjoin_from(games, contests)
    .outerjoin(
        attempts, (attempts.c.game_id == games.c.id) & (attempts.c.contest_id == contests.c.id)
    )
)
# The games whose results count as a player's best.
UNAIDED = games.c.seed.is_not(None) & ~games.c.helped
_BY_ID = ROWS.where(games.c.id == bindparam("id"))
_BY_ID_LOCKED = _BY_ID.with_for_update(of=games)


def start(
    tx: Connection,
    player_id: int,
    opening: Position,
    now: Millis,
    *,
    seed: str | None,
    contest_id: int | None = None,
) -> SavedGame:
    """Store a new game. With no seed, the opening is stored as a layout."""
    game_id = secrets.token_hex(10)
    proof = deals.proof_of(tx, opening.rules, seed) if seed else None
    # An attempt must not tell which day's deal it is, since that day's page has the seed.
    day = archived_day(tx, opening.rules, seed, now) if seed and not contest_id else None
    cards = fingerprint(opening if seed else _deal_behind(tx, player_id, opening))
    tx.execute(
        games.insert().values(
            id=game_id,
            player_id=player_id,
            game=opening.rules.name,
            rules=opening.rules.house_rules_text,
            seed=seed,
            deal=cards,
            helped=select(helped_deals).filter_by(player_id=player_id, deal=cards).exists(),
            layout=None if seed else write_layout(opening.piles),
            redeals_used=opening.redeals_used,
            contest_id=contest_id,
            archived_day=day,
            proven=proof is not None,
            level=proof.level if proof else None,
            created_at=now,
            updated_at=now,
            score=opening.score,
            best_score=opening.score,
            won=opening.is_won,
        )
    )
    return load(tx, game_id, player_id, now)


def load(
    tx: Connection, game_id: str, player_id: int | None, now: Millis, *, lock: bool = False
) -> SavedGame:
    """A game, for its own player only. `lock` keeps other writers out until the commit."""
    return _saved(tx, _own(_row(tx, game_id, lock), player_id), now)


def reload(tx: Connection, record: Record, now: Millis, *, lock: bool = False) -> SavedGame:
    """A game that this request has loaded before. A merge may have given it another player."""
    return _saved(tx, _row(tx, record.id, lock), now)


def hold(tx: Connection, game_id: str) -> None:
    """Whatever stores something about a game does this first. It may have gone during a search."""
    query = select(games.c.id).filter_by(id=game_id).with_for_update(read=True, key_share=True)
    if not tx.scalar(query):
        raise no_such_game()


@contextmanager
def changing(
    db: Database, game_id: str, whose: Callable[[Connection], int | None], now: Millis
) -> Iterator[tuple[Connection, SavedGame]]:
    """A write transaction, with the game locked. No long replay happens while others wait."""
    with db.write() as tx:
        # The lock comes first: a merge that it waits for changes who the player is.
        row = _own(_row(tx, game_id, lock=True), whose(tx))
        if positions.is_at_hand(row):
            yield tx, _saved(tx, row, now)
            return
    with db.read() as tx:
        positions.current(tx, row)
    with db.write() as tx:
        yield tx, load(tx, game_id, whose(tx), now, lock=True)


def find(tx: Connection, game_id: str, now: Millis) -> Record:
    """Anyone's game, without its cards."""
    return to_record(_row(tx, game_id, lock=False), now)


def of_deal(tx: Connection, player_id: int | None, cards: Deal, now: Millis) -> list[Record]:
    """The player's games of one deal, the most recent first.

    Sealed ones are left out, or a link could confirm a guess at their seed.
    """
    query = ROWS.where(
        games.c.player_id == player_id,
        games.c.game == cards.rules.name,
        games.c.rules == cards.rules.house_rules_text,
        games.c.seed == cards.seed,
    )
    rows = tx.execute(query.order_by(games.c.updated_at.desc()))
    return [record for row in rows if (record := to_record(row, now)).seed]


def archived_day(tx: Connection, rules: Rules, seed: str, now: Millis) -> date | None:
    """The day whose daily deal this was. A sealed seed gets the same answer as any other."""
    query = select(contests.c.day, contests.c.closes_at).filter_by(
        seed=seed, game=rules.name, rules=rules.house_rules_text, challenge=None
    )
    return next(
        (day for day, closes_at in tx.execute(query).all() if is_final(closes_at, now)), None
    )


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def to_record(row: AnyRow, now: Millis) -> Record:
    sealed = is_sealed(row, now)
    rules = positions.stored_rules(row.game, row.rules)
    return Record(
        id=row.id,
        player_id=row.player_id,
        rules=rules,
        seed=None if sealed else row.seed,
        daily=row.day,
        closes_at=row.closes_at,
        challenge=row.challenge,
        is_ranked=row.cards_left is not None and row.final_at is None and sealed,
        ranked_score=None if row.cards_left is None else rules.winning_score - row.cards_left,
        archived_day=None if sealed else row.archived_day,
        is_sealed=sealed,
        proven=row.proven,
        level=deals.stored_level(row.level),
        par=None if sealed else row.par,
        helped=row.helped,
        created_at=row.created_at,
        updated_at=row.updated_at,
        step=row.step,
        last_action=row.last_action,
        moves=row.moves,
        millis=row.millis,
        score=row.score,
        best_score=row.best_score,
        won=row.won,
    )


def _deal_behind(tx: Connection, player_id: int, layout: Position) -> Position:
    """A layout copied from later in a challenge that its player has open is a game of that deal."""
    entered = select(attempts.c.contest_id).filter_by(player_id=player_id).where(helped.IS_OPEN)
    query = select(contests.c.game, contests.c.seed).where(contests.c.id.in_(entered))
    openings = (deal(positions.stored_rules(game), seed) for game, seed in tx.execute(query).all())
    return next((opening for opening in openings if seems_to_follow(layout, opening)), layout)


def _saved(tx: Connection, row: AnyRow, now: Millis) -> SavedGame:
    return SavedGame(to_record(row, now), positions.current(tx, row))


def _own(row: AnyRow, player_id: int | None) -> AnyRow:
    if row.player_id != player_id:
        raise no_such_game()
    return row


def _row(tx: Connection, game_id: str, lock: bool) -> AnyRow:
    query = _BY_ID_LOCKED if lock else _BY_ID
    if not is_id(game_id) or not (row := tx.execute(query, {"id": game_id}).first()):
        raise no_such_game()
    return row


def no_such_game() -> NotFound:
    return NotFound("There is no such game, or it belongs to another player.")
