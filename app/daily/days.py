"""The daily deal: a contest for each day and main game."""

import re
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, select

from app.clock import Millis
from app.contests.contest import Contest
from app.deals.deals import stored_level
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.errors import NotFound, NotReady
from app.play.access import Viewer, access
from app.play.positions import stored_rules
from app.store.database import AnyRow
from app.store.tables import contests


@dataclass(frozen=True)
class Daily(Contest):
    day: date
    closes_at: Millis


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


def read_day(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    except ValueError:
        pass
    raise NotFound("That is not a day. Write it as year-month-day, such as 2027-01-31.")


def _opened(
    tx: Connection, rules: Rules, now: Millis, limit: int, which: ColumnElement[bool]
) -> list[Daily]:
    query = select(contests).where(contests.c.game == rules.name, contests.c.opens_at <= now, which)
    rows = tx.execute(query.order_by(contests.c.day.desc()).limit(limit))
    return [_from_row(row, now) for row in rows]


def _from_row(row: AnyRow, now: Millis) -> Daily:
    allowed = access(Viewer.SPECTATOR, row.closes_at, now, owes_result=False)
    return Daily(
        id=row.id,
        rules=stored_rules(row.game, row.rules),
        level=stored_level(row.level),
        takes_attempts=row.opens_at <= now < row.closes_at,
        access=allowed,
        seed=row.seed if allowed.seed else None,
        day=row.day,
        closes_at=row.closes_at,
    )
