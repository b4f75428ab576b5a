"""Taking an action in a stored game: once, in order, and on the record."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from app.clock import MINUTE, Millis
from app.deals import deals
from app.deals.deals import Deal
from app.engine.actions import Action, Command, read_logged
from app.engine.deal import deal
from app.engine.finish import finishing_line
from app.engine.game import Game, act, most_counted, settle, was_settled_as
from app.errors import GameTooLong, Stale
from app.play import games, positions
from app.play.games import Record, SavedGame
from app.store import tables

MAX_ACTIONS = 5000
# A longer pause between two actions counts as this long, so a break costs little.
MAX_GAP = MINUTE

_UPDATE_GAME = tables.games.update().where(tables.games.c.id == bindparam("game_id"))
_INSERT_ACTION = tables.actions.insert()


@dataclass(frozen=True, slots=True)
class Played:
    saved: SavedGame
    # As it was logged, except that a `seek` is still one.
    action: Action
    # None after a retry, which changes nothing.
    before: Game | None


def submit(tx: Connection, saved: SavedGame, step: int, action: Action, now: Millis) -> Played:
    """Apply an action that was chosen at `step`. The game must be loaded with its lock."""
    if step == saved.record.step - 1 and _was_last(saved, action):
        return Played(saved, action, before=None)
    require_step(saved.record, step)
    settled = settle(saved.game, action)
    if action is not Command.SEEK:
        return Played(append(tx, saved, settled, now), settled, before=saved.game)
    # By the draws that it makes, a refusal would tell how far off an unseen card plays.
    _require_room(saved.game, action)
    return Played(append(tx, saved, settled, now), action, before=saved.game)


def require_step(record: Record, step: int) -> None:
    if step != record.step:
        raise Stale(
            "This game has moved on, perhaps in another tab: it is at step %(step)s."
            " Nothing was played.",
            step=record.step,
        )


def begin_deal(
    tx: Connection, player_id: int, cards: Deal, now: Millis, first: Action | None
) -> SavedGame:
    """The game that a deal link becomes. A repeated request finds the game it already made."""
    for record in games.of_deal(tx, player_id, cards, now):
        is_retry = record.step == 1 and record.last_action == str(first)
        if not record.is_in_contest and (record.step == 0 or is_retry):
            return games.load(tx, record.id, player_id, now, lock=True)
    return games.start(tx, player_id, deal(*cards), now, seed=cards.seed)


def append(
    tx: Connection, saved: SavedGame, action: Action, now: Millis, times: int = 1
) -> SavedGame:
    """Only an undo is taken several times at once."""
    old, game = saved.record, saved.game
    _require_room(game, action, times)
    for _ in range(times):
        game = act(game, action)
    progress = {
        "step": game.step,
        "last_action": str(action),
        "updated_at": now,
        "millis": old.millis + time_counted(old.updated_at, now),
        "score": game.position.score,
        **_result(old, game),
    }
    new = old._replace(**progress)  # type: ignore[arg-type]
    tx.execute(_UPDATE_GAME, {"game_id": new.id, **progress})
    if new.is_played_out:
        new = set_par(tx, new, game)
    logged = {"game_id": new.id, "action": new.last_action, "at": now}
    tx.execute(_INSERT_ACTION, [logged | {"step": old.step + n} for n in range(1, times + 1)])
    positions.remember(new.id, positions.Latest(game, (new.last_action, now)))
    return SavedGame(new, game)


def _result(old: Record, game: Game) -> dict[str, int]:
    """Someone who leaves with Finish on offer has won, and no undo takes that away."""
    if (finish := finishing_line(game.position, game.seen)) or game.position.is_won:
        moves = game.moves + len(finish)
        return {"won": True, "best_score": old.rules.winning_score, "moves": moves}
    if old.won:
        return {}
    return {"best_score": max(game.position.score, old.best_score), "moves": game.moves}


def time_counted(last_action_at: Millis, now: Millis) -> Millis:
    return min(max(now - last_action_at, 0), MAX_GAP)


def set_par(tx: Connection, won: Record, game: Game) -> Record:
    """A win that beats par sets it for whoever comes next."""
    # A sealed record has no seed.
    seed = tx.scalar(select(tables.games.c.seed).filter_by(id=won.id))
    par = deals.keep_if_shorter(tx, won.rules, seed, game.line()) if seed else None
    tx.execute(_UPDATE_GAME, {"game_id": won.id, "par": par})
    return won._replace(par=None if won.is_sealed else par)


def _require_room(game: Game, action: Action, times: int = 1) -> None:
    if game.actions_counted + times * most_counted(game, action) > MAX_ACTIONS:
        raise GameTooLong("A game takes at most %(number)s actions.", number=MAX_ACTIONS)


def _was_last(saved: SavedGame, action: Action) -> bool:
    last = saved.record.last_action
    return last is not None and was_settled_as(saved.game, action, read_logged(last))
