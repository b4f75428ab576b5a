"""The daily deal: a contest for each day and main game, and the months that they make up."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, select

from app.clock import ONE_DAY, Millis
from app.contests import computer
from app.contests.attempts import Contest
from app.deals.deals import stored_level
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.errors import NotFound, NotReady
from app.play.access import Viewer, access, is_final
from app.play.positions import stored_rules
from app.store.database import AnyRow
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
    found = latest(tx, rules, now, limit=1)
    if found and found[0].takes_attempts:
        return found[0]
    if rules in MAIN_GAMES:
        raise NotReady(
            "Today’s deal is still being prepared. Try again in %(seconds)s s.", seconds=5
        )
    raise NotFound("There is no daily deal of %(game)s today.", game=rules.title)


def on_day(tx: Connection, rules: Rules, day: str | None, now: Millis) -> Daily:
    """With no day, today's."""
    if not day:
        return today(tx, rules, now)
    found = _opened(tx, rules, now, 1, contests.c.day == read_day(day))
    if not found:
        raise no_such_day(rules)
    return found[0]


def no_such_day(rules: Rules) -> NotFound:
    return NotFound("There is no daily deal of %(game)s for that day.", game=rules.title)


def latest(
    tx: Connection, rules: Rules, now: Millis, limit: int, until: date = date.max
) -> list[Daily]:
    """Deals that have opened, newest first."""
    return _opened(tx, rules, now, limit, contests.c.day <= until)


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
    last = latest(tx, rules, now, limit=1, until=last_day)
    if not last or last[0].day < first_day:
        raise NotFound("There were no daily deals of %(game)s in that month.", game=rules.title)
    earlier = latest(tx, rules, now, limit=1, until=first_day - ONE_DAY)
    later = following(tx, last[0], now)
    is_over = later is not None and is_final(last[0].closes_at, now)
    return Month(rules, first_day, earlier[0].day if earlier else None, later, is_over)


def read_day(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    except ValueError:
        pass
    raise NotFound("That is not a day. Write it as year-month-day, such as 2027-01-31.")


def _read_month(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d", text.strip()):
            return date.fromisoformat(f"{text.strip()}-01")
    except ValueError:
        pass
    raise NotFound("That is not a month. Write it as year-month, such as 2027-01.")


def _opened(
    tx: Connection, rules: Rules, now: Millis, limit: int, which: ColumnElement[bool]
) -> list[Daily]:
    query = computer.CONTESTS.where(contests.c.game == rules.name, contests.c.opens_at <= now)
    rows = tx.execute(query.where(which).order_by(contests.c.day.desc()).limit(limit))
    return [_from_row(row, now) for row in rows]


def _from_row(row: AnyRow, now: Millis) -> Daily:
    allowed = access(Viewer.SPECTATOR, row, now)
    return Daily(
        id=row.id,
        rules=stored_rules(row.game, row.rules),
        level=stored_level(row.level),
        takes_attempts=row.opens_at <= now < row.closes_at,
        access=allowed,
        seed=row.seed if allowed.seed else None,
        computer=computer.mark_in(row),
        day=row.day,
        closes_at=row.closes_at,
    )
