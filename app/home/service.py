"""What the front page gathers from the other features."""

from dataclasses import dataclass

from app.challenges import boards
from app.clubs import clubs
from app.daily import streaks
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.people.visitor import Visitor
from app.play import unfinished

_MOST_LISTED = 3


@dataclass(frozen=True)
class Home:
    unfinished: list[unfinished.Unfinished]
    unfinished_count: int
    # None while a deal is being prepared.
    dailies: dict[Rules, streaks.Today | None]
    challenges: list[boards.Listed]
    own_clubs: list[clubs.Summary]

    @property
    def daily_streak(self) -> int:
        return max((today.streak for today in self.dailies.values() if today), default=0)


def home(visitor: Visitor) -> Home:
    now = visitor.now
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        return Home(
            unfinished.newest(tx, player_id, now, _MOST_LISTED),
            unfinished.count(tx, player_id),
            {rules: streaks.so_far_today(tx, player_id, rules, now) for rules in MAIN_GAMES},
            boards.liveliest(tx, player_id, now, _MOST_LISTED),
            clubs.of_player(tx, player_id),
        )
