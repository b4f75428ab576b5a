"""A player's one ranked attempt at a contest, and the figures by which it is ranked."""

from sqlalchemy import Connection, select

from app.clock import Millis
from app.contests.contest import Contest
from app.engine.actions import Action
from app.engine.deal import deal
from app.errors import NotFound
from app.play import games, logbook
from app.play.games import Record, SavedGame
from app.play.logbook import Played
from app.store.tables import attempts, contests


class TooLate(NotFound):
    """The contest has closed."""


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
        raise TooLate("That day is over, so it takes no new attempts.")
    seed = tx.execute(select(contests.c.seed).filter_by(id=contest.id)).scalar_one()
    opening = deal(contest.rules, seed)
    game_id = games.start(tx, player_id, opening, now, seed=seed, contest_id=contest.id).record.id
    tx.execute(
        attempts.insert().values(
            player_id=player_id,
            contest_id=contest.id,
            game_id=game_id,
            cards_left=contest.rules.winning_score - opening.score,
            reached_at=now,
        )
    )
    return games.load(tx, game_id, player_id, now)


def submit(tx: Connection, saved: SavedGame, step: int, action: Action, now: Millis) -> Played:
    """Take an action in any game, and bring its entry up to date if it is ranked."""
    played = logbook.submit(tx, saved, step, action, now)
    if saved.record.is_ranked:
        _update(tx, saved.record, played.saved.record)
    return played


def _update(tx: Connection, old: Record, new: Record) -> None:
    """Only a new best score changes the figures, so playing on never lowers a rank."""
    if new.best_score > old.best_score:
        figures = {
            "cards_left": new.rules.winning_score - new.best_score,
            "moves": new.moves,
            "millis": new.millis,
            "reached_at": new.updated_at,
        }
    elif new.moves > old.moves == 0:
        figures = {}
    else:
        return
    tx.execute(attempts.update().filter_by(game_id=new.id).values(has_moved=True, **figures))
