"""The daily deal: a contest for each day and main game, and the months that they make up."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from app.clock import ONE_DAY, Millis
from app.contests.attempts import CONTESTS, Contest, contest_fields
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.errors import NotFound, NotReady
from app.play.access import is_final
from app.store.tables import contests


@dataclass(frozen=True)
class Daily(Contest):
    day: date
    closes_at: Millis


@dataclass(frozen=True)
class Month:
    rules: Rules
    first_day: date
    # A day in each of the nearest months that have had a deal.
    earlier: date | None
    later: date | None
    # Whether no result can be added, so that its leader has won.
    is_over: bool


def today(tx: Connection, rules: Rules, now: Millis) -> Daily:
    if daily := open_now(tx, rules, now):
        return daily
    if rules in MAIN_GAMES:
        raise NotReady(
            "Today’s deal is still being prepared. Try again in %(seconds)s s.", seconds=5
        )
    raise NotFound("There is no daily deal of %(game)s today.", game=rules.title)


def on_day(tx: Connection, rules: Rules, day: str | None, now: Millis) -> Daily:
    """With no day, today's."""
    if not day:
        return today(tx, rules, now)
    asked = read_day(day)
    if (daily := newest(tx, rules, now, until=asked)) and daily.day == asked:
        return daily
    raise no_such_day(rules)


def no_such_day(rules: Rules) -> NotFound:
    return NotFound("There is no daily deal of %(game)s for that day.", game=rules.title)


def open_now(tx: Connection, rules: Rules, now: Millis) -> Daily | None:
    """None while today's is being prepared."""
    daily = newest(tx, rules, now)
    return daily if daily and daily.takes_attempts else None


def newest(tx: Connection, rules: Rules, now: Millis, until: date = date.max) -> Daily | None:
    return next(iter(opened(tx, rules, now, until, limit=1)), None)


def opened(tx: Connection, rules: Rules, now: Millis, until: date, limit: int) -> list[Daily]:
    """The newest first."""
    query = CONTESTS.where(
        contests.c.game == rules.name, contests.c.day <= until, contests.c.opens_at <= now
    )
    rows = tx.execute(query.order_by(contests.c.day.desc()).limit(limit))
    return [Daily(**contest_fields(row, now), day=row.day) for row in rows]


def following(tx: Connection, daily: Daily, now: Millis) -> date | None:
    """The next day whose deal has opened."""
    later = (contests.c.game == daily.rules.name) & (contests.c.day > daily.day)
    query = select(contests.c.day).where(later, contests.c.opens_at <= now)
    day: date | None = tx.scalar(query.order_by(contests.c.day).limit(1))
    return day


def in_month(tx: Connection, rules: Rules, month: str | None, now: Millis) -> Month:
    """With no month, that of today's deal. One in which no deal has opened is not found."""
    first_day = (_read_month(month) if month else today(tx, rules, now).day).replace(day=1)
    last_day = first_day.replace(day=monthrange(first_day.year, first_day.month)[1])
    last = newest(tx, rules, now, until=last_day)
    if not last or last.day < first_day:
        raise NotFound("There were no daily deals of %(game)s in that month.", game=rules.title)
    earlier, later = newest(tx, rules, now, until=first_day - ONE_DAY), following(tx, last, now)
    is_over = later is not None and is_final(last.closes_at, now)
    return Month(rules, first_day, earlier.day if earlier else None, later, is_over)


def read_day(text: str) -> date:
    if day := _iso_day(text.strip()):
        return day
    raise NotFound("That is not a day. Write it as year-month-day, such as 2027-01-31.")


def _read_month(text: str) -> date:
    if first_day := _iso_day(f"{text.strip()}-01"):
        return first_day
    raise NotFound("That is not a month. Write it as year-month, such as 2027-01.")


def _iso_day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None
