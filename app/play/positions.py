"""Deriving a stored game from its log, and remembering the result so that it is derived once."""

from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, select

from app.clock import Millis
from app.engine.actions import Action, read_logged
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import Game, act, begin
from app.engine.layout import read_layout
from app.engine.position import Position
from app.store.database import AnyRow
from app.store.tables import actions

# So few actions replay in about the time of a move.
SHORT_REPLAY = 50
# An action takes under 200 bytes, and a game as much as 100 actions besides.
_CACHED_ACTIONS = 400_000
_GAME_IN_ACTIONS = 100
_STEPS_BETWEEN_WAYPOINTS = 100
_CACHED_WAYPOINTS = 1000


class Latest(NamedTuple):
    game: Game
    # The action that led here and its time, by which the log can vouch for the game.
    logged: tuple[str | None, Millis]


_lock = Lock()
_latest: LRUCache[str, Latest] = LRUCache(
    _CACHED_ACTIONS, lambda latest: latest.game.actions_counted + _GAME_IN_ACTIONS
)
_waypoints: LRUCache[tuple[str, int], Game] = LRUCache(_CACHED_WAYPOINTS)

stored_rules = cache(read_rules)


def current(tx: Connection, row: AnyRow) -> Game:
    """The game that a row of `games` stands for."""
    if (game := _remembered(tx, row)) and game.step == row.step:
        return game
    game = game or begin(_opening(row))
    for action in logged_actions(tx, row.id, game.step + 1, row.step):
        game = act(game, action)
    remember(row.id, Latest(game, (row.last_action, row.updated_at)))
    return game


def is_at_hand(row: AnyRow) -> bool:
    """Whether `current` has little to replay."""
    with _lock:
        latest = _latest.get(row.id)
    return bool(row.step - (latest.game.step if latest else 0) <= SHORT_REPLAY)


def at_step(tx: Connection, game_id: str, opening: Position, step: int) -> Game:
    """The game as it once was. Waypoints keep each step of a long replay cheap."""
    with _lock:
        earlier = range(step - step % _STEPS_BETWEEN_WAYPOINTS, 0, -_STEPS_BETWEEN_WAYPOINTS)
        known = (_waypoints.get((game_id, waypoint)) for waypoint in earlier)
        game = next(filter(None, known), begin(opening))
    for action in logged_actions(tx, game_id, game.step + 1, step):
        game = act(game, action)
        if game.step % _STEPS_BETWEEN_WAYPOINTS == 0:
            with _lock:
                _waypoints[game_id, game.step] = game
    return game


def logged_actions(tx: Connection, game_id: str, first: int, last: int) -> list[Action]:
    query = select(actions.c.action).where(
        actions.c.game_id == game_id, actions.c.step.between(first, last)
    )
    return [_stored_action(text) for text in tx.scalars(query.order_by(actions.c.step))]


def remember(game_id: str, latest: Latest) -> None:
    with _lock:
        _latest[game_id] = latest


def forget_all() -> None:
    with _lock:
        _latest.clear()
        _waypoints.clear()


def _remembered(tx: Connection, row: AnyRow) -> Game | None:
    """The cached game, if its last action is in the log: a commit may have failed since."""
    with _lock:
        latest = _latest.get(row.id)
    if latest is None or latest.game.step > row.step:
        return None
    logged: object = (row.last_action, row.updated_at)
    if latest.game.step < row.step:
        # Another worker has played on.
        query = select(actions.c.action, actions.c.at).where(
            actions.c.game_id == row.id, actions.c.step == latest.game.step
        )
        logged = tx.execute(query).first()
    return latest.game if logged == latest.logged else None


def _opening(row: AnyRow) -> Position:
    rules = stored_rules(row.game, row.rules)
    return read_layout(rules, row.layout, row.redeals_used) if row.layout else deal(rules, row.seed)


# Most entries of a log are one of a few texts.
_stored_action = lru_cache(maxsize=4096)(read_logged)
