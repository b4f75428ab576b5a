"""Stored games: starting one, finding one, and deriving its position from its log."""

import re
import secrets
from dataclasses import dataclass
from datetime import date
from functools import cache
from threading import Lock

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Connection, bindparam, select

from app import deals
from app.clock import HOUR, Millis
from app.engine.actions import Action, read_action
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import Game, act, begin
from app.engine.layout import Layout, read_layout, write_layout
from app.engine.position import WINNING_SCORE, Position
from app.engine.rules import Rules
from app.errors import NotFound
from app.store.database import AnyRow
from app.store.tables import actions, dailies, games

# A daily stays sealed for this long after its day, so that late starters can finish.
GRACE = HOUR

_CACHED_ACTIONS = 50_000
_ID = re.compile(r"[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class Record:
    """A game's row. It never holds the seed of a sealed daily."""

    id: str
    player_id: int
    rules: Rules
    seed: str | None
    daily: date | None
    sealed: bool
    proven: bool
    helped: bool
    created_at: Millis
    updated_at: Millis
    step: int
    last_action: str | None
    moves: int
    millis: Millis
    score: int
    best_score: int

    @property
    def is_won(self) -> bool:
        return self.score == WINNING_SCORE


@dataclass(frozen=True, slots=True)
class SavedGame:
    record: Record
    game: Game


ROWS = select(games, dailies.c.day, dailies.c.closes_at).outerjoin(dailies)
# The games whose results count as a player's best.
UNAIDED = games.c.seed.is_not(None) & ~games.c.helped
_BY_ID = ROWS.where(games.c.id == bindparam("id"))
_BY_ID_LOCKED = _BY_ID.with_for_update(of=games)

_cache: LRUCache[str, SavedGame] = LRUCache(_CACHED_ACTIONS, lambda saved: saved.game.step + 10)
_cache_lock = Lock()
_stored_rules = cache(read_rules)


def start(
    tx: Connection,
    player_id: int,
    opening: Position,
    now: Millis,
    *,
    seed: str | None,
    daily_id: int | None = None,
) -> SavedGame:
    """Store a new game. With no seed, the opening is stored as a layout."""
    game_id = secrets.token_hex(10)
    tx.execute(
        games.insert().values(
            id=game_id,
            player_id=player_id,
            game=opening.rules.name,
            rules=opening.rules.house_rules_text,
            seed=seed,
            layout=None if seed else write_layout(opening.piles),
            redeals_used=opening.redeals_used,
            daily_id=daily_id,
            proven=bool(seed and deals.winning_line(tx, opening.rules, seed)),
            created_at=now,
            updated_at=now,
            score=opening.score,
            best_score=opening.score,
        )
    )
    return load(tx, game_id, player_id, now)


def load(
    tx: Connection, game_id: str, player_id: int | None, now: Millis, *, lock: bool = False
) -> SavedGame:
    """A game, for its own player only. `lock` keeps other writers out until the commit."""
    row = _row(tx, game_id, lock)
    if row.player_id != player_id:
        raise _no_such_game()
    return SavedGame(to_record(row, now), _replay(tx, row))


def find(tx: Connection, game_id: str, now: Millis) -> Record:
    """Anyone's game, without its cards."""
    return to_record(_row(tx, game_id, lock=False), now)


def unfinished(
    tx: Connection, player_id: int | None, now: Millis, *, of_deal: tuple[Rules, str] | None = None
) -> list[Record]:
    """The player's few most recent games that are not yet won."""
    wanted: list[ColumnElement[bool]] = [games.c.score < WINNING_SCORE]
    if of_deal:
        rules, seed = of_deal
        wanted += [
            games.c.game == rules.name,
            games.c.rules == rules.house_rules_text,
            games.c.seed == seed,
        ]
    query = ROWS.where(games.c.player_id == player_id, *wanted)
    rows = tx.execute(query.order_by(games.c.updated_at.desc()).limit(3))
    return [to_record(row, now) for row in rows]


def logged_actions(tx: Connection, game_id: str, first: int, last: int) -> list[Action]:
    query = select(actions.c.action).where(
        actions.c.game_id == game_id, actions.c.step.between(first, last)
    )
    return [read_action(text) for text in tx.scalars(query.order_by(actions.c.step))]


def remember(saved: SavedGame) -> None:
    """Keep a game's position, so that its next action costs the same however long the log."""
    with _cache_lock:
        _cache[saved.record.id] = saved


def to_record(row: AnyRow, now: Millis) -> Record:
    sealed = row.closes_at is not None and now < row.closes_at + GRACE
    return Record(
        id=row.id,
        player_id=row.player_id,
        rules=_stored_rules(row.game, row.rules),
        seed=None if sealed else row.seed,
        daily=row.day,
        sealed=sealed,
        proven=row.proven,
        helped=row.helped,
        created_at=row.created_at,
        updated_at=row.updated_at,
        step=row.step,
        last_action=row.last_action,
        moves=row.moves,
        millis=row.millis,
        score=row.score,
        best_score=row.best_score,
    )


def _row(tx: Connection, game_id: str, lock: bool) -> AnyRow:
    query = _BY_ID_LOCKED if lock else _BY_ID
    if not _ID.fullmatch(game_id) or not (row := tx.execute(query, {"id": game_id}).first()):
        raise _no_such_game()
    return row


def _no_such_game() -> NotFound:
    return NotFound("There is no such game, or it belongs to another player.")


def _replay(tx: Connection, row: AnyRow) -> Game:
    game = _cached(tx, row) or begin(_opening(row))
    if game.step < row.step:
        for action in logged_actions(tx, row.id, game.step + 1, row.step):
            game = act(game, action)
    return game


def _cached(tx: Connection, row: AnyRow) -> Game | None:
    """The cached game, if its last action is in the log: a commit may have failed since."""
    with _cache_lock:
        saved = _cache.get(row.id)
    if saved is None or saved.record.step > row.step:
        return None
    logged: object = (row.last_action, row.updated_at)
    if saved.record.step < row.step:
        # Another worker has played on.
        query = select(actions.c.action, actions.c.at).where(
            actions.c.game_id == row.id, actions.c.step == saved.record.step
        )
        logged = tx.execute(query).first()
    return saved.game if logged == (saved.record.last_action, saved.record.updated_at) else None


def _opening(row: AnyRow) -> Position:
    rules = _stored_rules(row.game, row.rules)
    layout: Layout | None = row.layout
    return read_layout(rules, layout, row.redeals_used) if layout else deal(rules, row.seed)
