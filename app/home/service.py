"""What the pages of the navigation gather from the other features."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.challenges import boards
from app.clock import DAY, Millis
from app.clubs import clubs
from app.daily import streaks
from app.daily.streaks import Today
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.engine.view import Status, view
from app.people.visitor import Visitor
from app.play import games, unfinished
from app.play.games import Record
from app.play.unfinished import Unfinished
from app.store import tables

_MOST_LISTED = 3
# A game that was left longer ago than this gives way to an unplayed daily deal.
_STILL_IN_MIND = 7 * DAY


@dataclass(frozen=True)
class Home:
    is_newcomer: bool
    # The next step is one of these, or neither.
    game_to_resume: Unfinished | None
    daily_to_play: Rules | None
    unfinished_count: int
    # A game is missing while its deal is being prepared.
    dailies: dict[Rules, Today]

    @property
    def daily_streak(self) -> int:
        return max((today.streak for today in self.dailies.values()), default=0)


@dataclass(frozen=True)
class Friends:
    challenges: list[boards.Listed]
    own_clubs: list[clubs.Summary]


def home(visitor: Visitor) -> Home:
    now = visitor.now
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        if not _last_played(tx, player_id, now):
            return Home(True, None, None, 0, {})
        found = {rules: streaks.so_far_today(tx, player_id, rules, now) for rules in MAIN_GAMES}
        left = unfinished.newest(tx, player_id, now, _MOST_LISTED)
        count = unfinished.count(tx, player_id)
    dailies = {rules: today for rules, today in found.items() if today}
    unplayed = [rules for rules, today in dailies.items() if today.score is None]
    daily = max(unplayed, key=lambda rules: dailies[rules].streak, default=None)
    game = next((game for game in left if game.view.status is not Status.STUCK), None)
    if game and (not daily or now - game.record.updated_at < _STILL_IN_MIND):
        return Home(False, game, None, count, dailies)
    return Home(False, None, daily, count, dailies)


def game_to_review(visitor: Visitor) -> Record | None:
    """The last that they played, if it is over: a review would count as help with any other."""
    with visitor.db.read() as tx:
        record = _last_played(tx, visitor.player_id(tx), visitor.now)
        if not record or not record.access.solver:
            return None
        status = view(games.reload(tx, record, visitor.now).game).status
    return None if status is Status.PLAYING else record


def friends(visitor: Visitor) -> Friends:
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        challenges = boards.liveliest(tx, player_id, visitor.now, _MOST_LISTED)
        return Friends(challenges, clubs.of_player(tx, player_id))


def unfinished_count(visitor: Visitor) -> int:
    with visitor.db.read() as tx:
        return unfinished.count(tx, visitor.player_id(tx))


def _last_played(tx: Connection, player_id: int | None, now: Millis) -> Record | None:
    if player_id is None:
        return None
    game = tables.games.c
    query = games.ROWS.where(game.player_id == player_id, game.moves > 0)
    row = tx.execute(query.order_by(game.created_at.desc(), game.id).limit(1)).first()
    return games.to_record(row, now) if row else None
