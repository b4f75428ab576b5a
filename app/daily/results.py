"""How a player has done in the daily deals: their attempts, their streak and their scores."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, func, select

from app.clock import ONE_DAY, Millis
from app.contests import leaderboard
from app.daily import days
from app.engine.rules import Rules
from app.play.access import is_final
from app.play.games import ROWS, Record, to_record
from app.store.tables import attempts, contests, games


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    # The ranked score of each day attempted.
    scores: dict[date, int]


@dataclass(frozen=True)
class Today:
    deal: days.Daily
    streak: int
    # None before the first move.
    score: int | None
    # None also for a player who is hidden from the boards.
    rank: int | None


def streak(tx: Connection, player_id: int | None, rules: Rules, today: date, now: Millis) -> Streak:
    query = (
        select(contests.c.day, contests.c.closes_at, attempts.c.cards_left, attempts.c.has_moved)
        .join(attempts)
        .where(attempts.c.player_id == player_id, contests.c.game == rules.name)
        .where(contests.c.day.is_not(None))
    )
    rows = tx.execute(query.order_by(contests.c.day)).all()
    won_until: dict[date, int] = {}
    for row in rows:
        if row.cards_left == 0:
            won_until[row.day] = won_until.get(row.day - ONE_DAY, 0) + 1

    # A day that can still be won breaks nothing: today, or yesterday's attempt in its last hour.
    day = today
    undecided = {today, *(row.day for row in rows if not is_final(row.closes_at, now))}
    while day in undecided and day not in won_until:
        day -= ONE_DAY
    return Streak(
        current=won_until.get(day, 0),
        longest=max(won_until.values(), default=0),
        scores={row.day: rules.winning_score - row.cards_left for row in rows if row.has_moved},
    )


def so_far_today(tx: Connection, player_id: int, rules: Rules, now: Millis) -> Today | None:
    """None while the deal is being prepared."""
    if not (deal := days.open_now(tx, rules, now)):
        return None
    so_far = streak(tx, player_id, rules, deal.day, now)
    score = so_far.scores.get(deal.day)
    entry = None if score is None else leaderboard.own_entry(tx, deal, player_id)
    return Today(deal, so_far.current, score, entry.rank if entry else None)


def attempt_at(
    tx: Connection, deal: days.Daily, player_id: int | None, now: Millis
) -> Record | None:
    query = ROWS.where(attempts.c.player_id == player_id, attempts.c.contest_id == deal.id)
    row = tx.execute(query).first()
    return to_record(row, now) if row else None


def best_scores(tx: Connection, player_id: int | None, rules: Rules) -> dict[date, int]:
    """The best that any game of each day's deal reached, ranked or not."""
    day = func.coalesce(contests.c.day, games.c.archived_day)
    query = (
        select(day, func.max(games.c.best_score))
        .outerjoin_from(games, contests)
        .where(games.c.player_id == player_id, games.c.game == rules.name)
        .where(games.c.moves > 0, day.is_not(None))
    )
    return dict(tx.execute(query.group_by(day)).all())
