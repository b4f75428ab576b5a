"""A player's totals, daily streaks and past games."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, case, func, literal, null, select, union_all

from app.clock import ONE_DAY, Millis
from app.engine.position import WINNING_SCORE
from app.engine.rules import Rules
from app.play import games
from app.play.games import GRACE, Record
from app.store import tables
from app.store.tables import attempts, dailies, pruned_totals


@dataclass(frozen=True)
class Totals:
    played: int = 0
    won: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    least_millis: Millis | None = None


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    # The ranked score of each day attempted.
    scores: dict[date, int]


def totals(tx: Connection, player_id: int | None) -> dict[str, Totals]:
    """By game. Best results leave out games begun from a layout or helped by the solver."""
    game = tables.games.c
    won = game.score == WINNING_SCORE
    kept = select(
        game.game,
        func.count().label("played"),
        func.count(case((won, 1))).label("won"),
        func.max(case((games.UNAIDED, game.best_score))).label("score"),
        func.min(case((games.UNAIDED & won, game.moves))).label("moves"),
        func.min(case((games.UNAIDED & won, game.millis))).label("millis"),
    ).where(game.player_id == player_id, game.moves > 0)
    tally = pruned_totals.c
    pruned = select(tally.game, tally.played, literal(0), tally.best_score, null(), null())
    both = union_all(kept.group_by(game.game), pruned.where(tally.player_id == player_id))
    row = both.subquery().c
    query = select(
        row.game,
        func.sum(row.played),
        func.sum(row.won),
        func.max(row.score),
        func.min(row.moves),
        func.min(row.millis),
    )
    return {
        name: Totals(int(played), int(wins), *best)
        for name, played, wins, *best in tx.execute(query.group_by(row.game))
    }


def streak(tx: Connection, player_id: int | None, rules: Rules, today: date, now: Millis) -> Streak:
    query = (
        select(dailies.c.day, dailies.c.closes_at, attempts.c.cards_left, attempts.c.has_moved)
        .join(attempts)
        .where(attempts.c.player_id == player_id, dailies.c.game == rules.name)
    )
    rows = tx.execute(query.order_by(dailies.c.day)).all()
    run_ending_on: dict[date, int] = {}
    for row in rows:
        if row.cards_left == 0:
            run_ending_on[row.day] = run_ending_on.get(row.day - ONE_DAY, 0) + 1

    # A day that can still be won breaks nothing: today, or yesterday's attempt in its last hour.
    day = today
    undecided = {today, *(row.day for row in rows if now < row.closes_at + GRACE)}
    while day in undecided and day not in run_ending_on:
        day -= ONE_DAY
    return Streak(
        current=run_ending_on.get(day, 0),
        longest=max(run_ending_on.values(), default=0),
        scores={row.day: WINNING_SCORE - row.cards_left for row in rows if row.has_moved},
    )


def past_games(
    tx: Connection, player_id: int | None, now: Millis, skip: int, limit: int
) -> list[Record]:
    game = tables.games.c
    query = games.ROWS.where(game.player_id == player_id, game.moves > 0)
    rows = tx.execute(query.order_by(game.created_at.desc(), game.id).offset(skip).limit(limit))
    return [games.to_record(row, now) for row in rows]
