"""What a visitor can learn of their own games."""

from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from app.clock import to_datetime
from app.daily import days
from app.daily.results import Streak, streak
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.people.visitor import Visitor
from app.play.games import Record
from app.puzzles.own import Weakness, weakness
from app.puzzles.results import Skill, skill
from app.solver.rating.levels import Level
from app.stats import results, streaks
from app.stats.streaks import Tally

_GAMES_PER_PAGE = 10


@dataclass(frozen=True)
class Statistics:
    # These three are by the game's name. `overall` has the games played at several levels.
    totals: dict[str, results.Totals]
    by_level: dict[str, dict[Level | None, Tally]]
    overall: dict[str, Tally]
    # These two leave out the games whose daily deals or puzzles the player has not tried.
    streaks: dict[Rules, Streak]
    puzzles: dict[Rules, Skill]
    weakness: Weakness | None
    today: date
    # One page of games, each with the day on which it was started.
    past: list[tuple[Record, date]]
    has_older: bool


def statistics(visitor: Visitor, zone: ZoneInfo, page: int) -> Statistics:
    now, skip = visitor.now, (page - 1) * _GAMES_PER_PAGE
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        newest = days.newest(tx, MAIN_GAMES[0], now)
        today = newest.day if newest else to_datetime(now, zone).date()
        totals = results.totals(tx, player_id)
        by_level = {game: streaks.by_level(tx, player_id, game) for game in totals}
        mixed = [game for game in totals if len(by_level[game]) > 1]
        past = results.past_games(tx, player_id, now, skip, _GAMES_PER_PAGE + 1)
        dailies = {rules: streak(tx, player_id, rules, today, now) for rules in MAIN_GAMES}
        skills = {rules: skill(tx, player_id, rules.name) for rules in MAIN_GAMES}
        return Statistics(
            totals=totals,
            by_level=by_level,
            overall={game: streaks.overall(tx, player_id, game) for game in mixed},
            streaks={rules: daily for rules, daily in dailies.items() if daily.scores},
            puzzles={rules: each for rules, each in skills.items() if each.tried},
            weakness=weakness(tx, player_id, now) if player_id else None,
            today=today,
            past=[
                (one, to_datetime(one.created_at, zone).date()) for one in past[:_GAMES_PER_PAGE]
            ],
            has_older=len(past) > _GAMES_PER_PAGE,
        )


def best_streak(visitor: Visitor) -> int:
    with visitor.db.read() as tx:
        return streaks.best_streak(tx, visitor.player_id(tx))
