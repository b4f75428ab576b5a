"""A month's ranking: from the stored totals, and from the attempts where those are out of date."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Subquery,
    func,
    or_,
    select,
    tuple_,
    union_all,
)

from app.contests.leaderboard import Among, Ranked, Ranking, is_shown
from app.daily import totals
from app.engine.rules import Rules
from app.people.names import stored_name
from app.store.database import AnyRow
from app.store.tables import attempts, monthly_totals, players


@dataclass(frozen=True)
class Total(Ranked):
    days: int
    wins: int
    score: int
    moves: int


def read(
    tx: Connection, rules: Rules, day: date, player_id: int | None, limit: int, among: Among
) -> Ranking:
    """Of the month that holds `day`."""
    stored = select(monthly_totals).filter_by(game=rules.name, month=totals.month_of(day))
    current = stored.where(
        is_shown(monthly_totals.c.player_id, among),
        monthly_totals.c.player_id.not_in(totals.OUT_OF_DATE),
    ).subquery()
    behind = totals.OUT_OF_DATE.where(is_shown(totals.OUT_OF_DATE.selected_columns[0], among))
    afresh = totals.added_up(rules, day, attempts.c.player_id.in_(behind)).subquery()

    best_current = select(current).order_by(*_order(current)).limit(limit).subquery()
    both = union_all(select(best_current), select(afresh)).subquery()
    rows = tx.execute(_named(both).order_by(*_order(both)).limit(limit))
    top = [_total(rank, row) for rank, row in enumerate(rows, start=1)]
    own = next((total for total in top if total.player_id == player_id), None)
    if player_id and not own and len(top) == limit:
        is_viewer = (attempts.c.player_id == player_id) & is_shown(attempts.c.player_id)
        if row := tx.execute(_named(totals.added_up(rules, day, is_viewer).subquery())).first():
            own = _total(_count_ahead(tx, row, current, afresh) + 1, row)
    return Ranking(top, own)


def _order(sums: Subquery) -> list[ColumnElement[int]]:
    """The time and then the id settle a tie."""
    return [sums.c.wins.desc(), sums.c.score.desc(), sums.c.moves, sums.c.millis, sums.c.player_id]


def _named(sums: Subquery) -> Select[*tuple[object, ...]]:
    query = select(sums, players.c.name, players.c.chose_name)
    return query.join_from(sums, players, players.c.id == sums.c.player_id)


def _count_ahead(tx: Connection, own: AnyRow, current: Subquery, afresh: Subquery) -> int:
    def ways_to_lead(sums: Subquery) -> list[ColumnElement[bool]]:
        as_many_wins = sums.c.wins == own.wins
        is_quicker = tuple_(*_order(sums)[2:]) < (own.moves, int(own.millis), own.player_id)
        return [
            sums.c.wins > own.wins,
            as_many_wins & (sums.c.score > own.score),
            as_many_wins & (sums.c.score == own.score) & is_quicker,
        ]

    # The stored totals are counted in parts, each of which is one stretch of their index.
    parts = [*ways_to_lead(current), or_(*ways_to_lead(afresh))]
    return sum(
        tx.execute(
            select(*(select(func.count()).where(part).scalar_subquery() for part in parts))
        ).one()
    )


def _total(rank: int, row: AnyRow) -> Total:
    name = stored_name(row.name, row.chose_name)
    return Total(rank, name, row.player_id, row.days, row.wins, row.score, row.moves)
