"""The months of a game's daily deals. A deal belongs to the month of its day."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from app.clock import ONE_DAY, Millis
from app.daily import days as daily
from app.engine.rules import Rules
from app.errors import NotFound
from app.play.access import is_final


@dataclass(frozen=True)
class Month:
    rules: Rules
    first_day: date
    # A day in each of the nearest months that have had a deal.
    earlier: date | None
    later: date | None
    # Whether no result can be added, so that its leader has won.
    is_over: bool


def find(tx: Connection, rules: Rules, month: str | None, now: Millis) -> Month:
    """With no month, that of today's deal. One in which no deal has opened is not found."""
    first_day = (_read(month) if month else daily.today(tx, rules, now).day).replace(day=1)
    last_day = first_day.replace(day=monthrange(first_day.year, first_day.month)[1])
    last = daily.latest(tx, rules, now, limit=1, until=last_day)
    if not last or last[0].day < first_day:
        raise NotFound("There were no daily deals of %(game)s in that month.", game=rules.title)
    earlier = daily.latest(tx, rules, now, limit=1, until=first_day - ONE_DAY)
    later = daily.following(tx, last[0], now)
    is_over = later is not None and is_final(last[0].closes_at, now)
    return Month(rules, first_day, earlier[0].day if earlier else None, later, is_over)


def _read(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d", text.strip()):
            return date.fromisoformat(f"{text.strip()}-01")
    except ValueError:
        pass
    raise NotFound("That is not a month. Write it as year-month, such as 2027-01.")
