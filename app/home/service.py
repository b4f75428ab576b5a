"""What the pages of the navigation gather from the other features."""

from dataclasses import dataclass

from app.challenges import boards
from app.clock import DAY
from app.clubs import clubs
from app.daily.results import Today, so_far_today
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.engine.view import Status, view
from app.people.visitor import Visitor
from app.play import games, unfinished
from app.play.games import Record
from app.play.unfinished import Unfinished
from app.stats.results import past_games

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


def home(visitor: Visitor) -> Home:
    now = visitor.now
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        if player_id is None or not past_games(tx, player_id, now, skip=0, limit=1):
            return Home(True, None, None, 0, {})
        found = {rules: so_far_today(tx, player_id, rules, now) for rules in MAIN_GAMES}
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
        for last in past_games(tx, visitor.player_id(tx), visitor.now, skip=0, limit=1):
            game = games.reload(tx, last, visitor.now).game
            if not last.is_sealed and view(game).status is not Status.PLAYING:
                return last
    return None


def friends(visitor: Visitor) -> tuple[list[boards.Listed], list[clubs.Summary]]:
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        challenges = boards.liveliest(tx, player_id, visitor.now, _MOST_LISTED)
        return challenges, clubs.of_player(tx, player_id)


def unfinished_count(visitor: Visitor) -> int:
    with visitor.db.read() as tx:
        return unfinished.count(tx, visitor.player_id(tx))
