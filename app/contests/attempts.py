"""A contest, a player's one ranked attempt at it, and the figures by which that is ranked."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from app.clock import Millis
from app.contests import helped
from app.deals.deals import stored_level
from app.engine.actions import Action
from app.engine.deal import deal
from app.engine.errors import Refusal
from app.engine.game import act, begin
from app.engine.rules import Rules
from app.errors import NotFound
from app.play import games, logbook, positions
from app.play.access import has_closed, is_sealed
from app.play.games import Record, SavedGame
from app.play.logbook import Played
from app.solver.rating.levels import Level
from app.store import tables
from app.store.database import AnyRow
from app.store.tables import actions, attempts, computer_games, contests

# Each with the computer's two figures, and nothing else of its game.
CONTESTS = select(contests, *computer_games.c["score", "moves"]).outerjoin(computer_games)


class Mark(NamedTuple):
    """The computer's result, which is there to be beaten and is not ranked."""

    score: int
    moves: int


@dataclass(frozen=True)
class Contest:
    """One that has opened, as it stands for one viewer at one moment."""

    id: int
    rules: Rules
    # None if the deal was not rated.
    level: Level | None
    # None for a challenge that is no tournament.
    closes_at: Millis | None
    takes_attempts: bool
    # Whether its seed, and the replays of the entries on its board, are kept from the viewer.
    is_sealed: bool
    # None while the deal is sealed.
    seed: str | None = field(repr=False)
    # None until it has played.
    computer: Mark | None

    def too_late(self) -> Refusal:
        return TooLate("That day is over, so it takes no new attempts.")


class TooLate(NotFound):
    """The day has ended."""


class Figures(NamedTuple):
    """A game as it stood when it first reached its best score."""

    cards_left: int
    moves: int
    millis: Millis
    reached_at: Millis


def contest_fields(row: AnyRow, now: Millis) -> dict[str, Any]:
    """What a daily deal and a challenge share, from a row of `CONTESTS`."""
    sealed = is_sealed(row, now)
    return {
        "id": row.id,
        "rules": positions.stored_rules(row.game, row.rules),
        "level": stored_level(row.level),
        "closes_at": row.closes_at,
        "takes_attempts": not (row.is_settled or has_closed(row.closes_at, now)),
        "is_sealed": sealed,
        "seed": None if sealed else row.seed,
        "computer": None if row.score is None else Mark(row.score, row.moves),
    }


def game_of(tx: Connection, contest: Contest, player_id: int | None) -> str | None:
    """The id of the player's attempt."""
    query = select(attempts.c.game_id).filter_by(player_id=player_id, contest_id=contest.id)
    game_id: str | None = tx.scalar(query)
    return game_id


def start_or_resume(tx: Connection, contest: Contest, player_id: int, now: Millis) -> SavedGame:
    """The player must be locked, so that simultaneous requests find the first one's attempt."""
    if game_id := game_of(tx, contest, player_id):
        return games.load(tx, game_id, player_id, now)
    if not contest.takes_attempts:
        raise contest.too_late()
    # A tournament may have been settled since it was read. An entry then stays off its board.
    seed = tx.execute(select(contests.c.seed).filter_by(id=contest.id)).scalar_one()
    opening = deal(contest.rules, seed)
    game_id = games.start(tx, player_id, opening, now, seed=seed, contest_id=contest.id).record.id
    entry = attempts.insert().values(player_id=player_id, contest_id=contest.id, game_id=game_id)
    tx.execute(entry.values(cards_left=contest.rules.winning_score - opening.score, reached_at=now))
    helped.mark_open_entries(tx, attempts.c.game_id == game_id)
    return games.load(tx, game_id, player_id, now)


def submit(tx: Connection, saved: SavedGame, step: int, action: Action, now: Millis) -> Played:
    """Take an action in any game, and bring its entry up to date if it is ranked."""
    played = logbook.submit(tx, saved, step, action, now)
    old, new = saved.record, played.saved.record
    if not old.is_ranked:
        return played
    _update(tx, old, new)
    if new.is_played_out and new.challenge:
        make_final(tx, new.id, now)
        return replace(played, saved=replace(played.saved, record=games.find(tx, new.id, now)))
    return played


def make_final(tx: Connection, game_id: str, now: Millis) -> None:
    """Settle the game's entry in a challenge, which unseals the deal for its player."""
    game = tables.games.update().filter_by(id=game_id)
    tx.execute(game.values(unsealed_at=func.coalesce(tables.games.c.unsealed_at, now)))
    helped.mark_open_entries(tx, attempts.c.game_id == game_id)
    entry = attempts.update().where(attempts.c.game_id == game_id, helped.IS_OPEN)
    tx.execute(entry.values(final_at=now))


def figures_of(tx: Connection, saved: SavedGame) -> Figures:
    """Worked out from the log, for a game that was not ranked while it was played."""
    record, game = saved.record, begin(saved.game.opening)
    if record.won:
        return Figures(0, record.moves, record.millis, record.updated_at)
    times = select(actions.c.at).where(actions.c.game_id == record.id).order_by(actions.c.step)
    log = zip(
        positions.logged_actions(tx, record.id, 1, record.step),
        tx.scalars(times).all(),
        strict=False,
    )
    millis, reached_at = 0, record.created_at
    for action, at in log:
        if game.position.score == record.best_score:
            break
        game = act(game, action)
        millis, reached_at = millis + logbook.time_counted(reached_at, at), at
    return Figures(record.rules.winning_score - record.best_score, game.moves, millis, reached_at)


def _update(tx: Connection, old: Record, new: Record) -> None:
    """Only a new best score changes the figures, or the moves that finish a decided game."""
    if new.best_score > old.best_score or new.is_played_out or (new.won and new.moves != old.moves):
        cards_left = new.rules.winning_score - new.best_score
        figures = Figures(cards_left, new.moves, new.millis, new.updated_at)._asdict()
        if new.challenge:
            figures["helped"] = helped.MARK_AFTER_A_GAIN
    elif new.moves > old.moves == 0:
        figures = {}
    else:
        return
    # The player may have given up since the game was read, or the tournament been settled.
    entry = attempts.update().filter_by(game_id=new.id, final_at=None)
    if new.challenge:
        entry = entry.where(helped.MAY_CHANGE)
    tx.execute(entry.values(has_moved=True, uncounted=new.daily is not None, **figures))
