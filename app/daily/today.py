"""How a player stands in today's daily deal of a game."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.clock import Millis
from app.contests import leaderboard
from app.daily import days as daily
from app.daily import streaks
from app.engine.rules import Rules


@dataclass(frozen=True)
class Standing:
    deal: daily.Daily
    streak: int = 0
    # None before the first move.
    score: int | None = None
    # None also for a player who is hidden from the boards.
    rank: int | None = None


def standing(tx: Connection, player_id: int | None, rules: Rules, now: Millis) -> Standing | None:
    """None while the deal is being prepared. It asks only what can have an answer."""
    newest = daily.latest(tx, rules, now, limit=1)
    if not newest or not (deal := newest[0]).takes_attempts:
        return None
    if player_id is None:
        return Standing(deal)
    streak = streaks.streak(tx, player_id, rules, deal.day, now)
    score = streak.scores.get(deal.day)
    entry = None if score is None else leaderboard.own_entry(tx, deal, player_id)
    return Standing(deal, streak.current, score, entry.rank if entry else None)
