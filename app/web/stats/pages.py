"""A player's statistics."""

from calendar import Calendar
from datetime import date
from typing import Annotated

from fastapi import Query, Response

from app.clock import ONE_DAY
from app.stats import service
from app.web.common.routing import Replying, Router, Serving, Visiting

router = Router()


@router.get("/stats")
def stats_page(
    visitor: Visiting,
    reply: Replying,
    services: Serving,
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
    month: date | None = None,
) -> Response:
    found = service.statistics(visitor, services.settings.timezone, page)
    return reply.page("stats/page.html", 200, **vars(found), **_calendar(found, month), page=page)


def _calendar(found: service.Statistics, asked: date | None) -> dict[str, object]:
    """It reaches from the player's first daily deal to today."""
    today = found.today
    first_day = min((day for each in found.streaks.values() for day in each.scores), default=today)
    month = min(max(asked or today, first_day), today).replace(day=1)
    next_month = (month + 31 * ONE_DAY).replace(day=1)
    return {
        "month": month,
        "is_month_chosen": asked is not None,
        "weeks": Calendar().monthdatescalendar(month.year, month.month),
        "previous_month": (month - ONE_DAY).replace(day=1) if first_day < month else None,
        "next_month": next_month if next_month <= today else None,
    }
