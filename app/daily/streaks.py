"""A player's run of daily deals won."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from app.clock import ONE_DAY, Millis
from app.engine.rules import Rules
from app.play.access import is_final
from app.store.tables import attempts, contests


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    # The ranked score of each day attempted.
    scores: dict[date, int]


def streak(tx: Connection, player_id: int | None, rules: Rules, today: date, now: Millis) -> Streak:
    query = (
        select(contests.c.day, contests.c.closes_at, attempts.c.cards_left, attempts.c.has_moved)
        .join(attempts)
        .where(attempts.c.player_id == player_id, contests.c.game == rules.name)
        .where(contests.c.day.is_not(None))
    )
    rows = tx.execute(query.order_by(contests.c.day)).all()
    run_ending_on: dict[date, int] = {}
    for row in rows:
        if row.cards_left == 0:
            run_ending_on[row.day] = run_ending_on.get(row.day - ONE_DAY, 0) + 1

    # A day that can still be won breaks nothing: today, or yesterday's attempt in its last hour.
    day = today
    undecided = {today, *(row.day for row in rows if not is_final(row.closes_at, now))}
    while day in undecided and day not in run_ending_on:
        day -= ONE_DAY
    return Streak(
        current=run_ending_on.get(day, 0),
        longest=max(run_ending_on.values(), default=0),
        scores={row.day: rules.winning_score - row.cards_left for row in rows if row.has_moved},
    )
