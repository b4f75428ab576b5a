"""A player's statistics."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Annotated

from fastapi import Query, Response

from app.clock import ONE_DAY, to_datetime
from app.daily import days as daily
from app.daily.streaks import streak
from app.engine.catalogue import MAIN_GAMES
from app.stats import runs, stats
from app.web.common.routing import Router
from app.web.common.visit import Visiting

router = Router()

_GAMES_PER_PAGE = 20


@router.get("/stats")
def stats_page(
    visit: Visiting, page: Annotated[int, Query(ge=1, le=1_000_000)] = 1, month: date | None = None
) -> Response:
    zone = visit.services.settings.timezone
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        newest = daily.latest(tx, MAIN_GAMES[0], visit.now, limit=1)
        today = newest[0].day if newest else to_datetime(visit.now, zone).date()
        streaks = {rules: streak(tx, player_id, rules, today, visit.now) for rules in MAIN_GAMES}
        totals = stats.totals(tx, player_id)
        by_level = {game: runs.by_level(tx, player_id, game) for game in totals}
        overall = {
            game: runs.overall(tx, player_id, game) for game in totals if len(by_level[game]) > 1
        }
        skip = (page - 1) * _GAMES_PER_PAGE
        past = stats.past_games(tx, player_id, visit.now, skip, _GAMES_PER_PAGE + 1)
    first_day = min((day for run in streaks.values() for day in run.scores), default=today)
    month = min(max(month or today, first_day), today).replace(day=1)
    next_month = (month + timedelta(days=31)).replace(day=1)
    return visit.page(
        "stats/page.html",
        totals=totals,
        by_level=by_level,
        overall=overall,
        streaks=streaks,
        today=today,
        month=month,
        weeks=Calendar().monthdatescalendar(month.year, month.month),
        previous_month=(month - ONE_DAY).replace(day=1) if first_day < month else None,
        next_month=next_month if next_month <= today else None,
        past=[(record, to_datetime(record.created_at, zone)) for record in past[:_GAMES_PER_PAGE]],
        page=page,
        has_older=len(past) > _GAMES_PER_PAGE,
    )
