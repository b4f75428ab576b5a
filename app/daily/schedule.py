"""Preparing the daily deals ahead of time, and settling when each opens and closes."""

import secrets
from datetime import date, datetime, time
from operator import itemgetter
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, func, select

from app.clock import HOUR, ONE_DAY, Millis, to_datetime, to_millis
from app.daily import days
from app.deals import deals
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.solver.rating.levels import Level
from app.solver.tasks import ProvenDeal
from app.store.database import Database, upsert
from app.store.tables import contests

DAYS_AHEAD = 7
# From Monday to Sunday.
WEEK = (Level.EASY,) * 3 + (Level.MEDIUM,) * 3 + (Level.HARD,)

_HOURS = select(contests.c.opens_at, contests.c.closes_at)


def secret_seed() -> str:
    return secrets.token_hex(16)


def prepare(db: Database, run: deals.Run, zone: ZoneInfo, now: Millis) -> None:
    """See that today and the coming week have deals. A day the solver fails is left for later."""
    with db.read() as tx:
        wanted = [(rules, *day) for rules in MAIN_GAMES for day in _schedule(tx, rules, zone, now)]
    # The soonest first, whatever the game, since on a first start a player may be waiting.
    for rules, day, opens_at, closes_at in sorted(wanted, key=itemgetter(1)):
        hours = {"opens_at": opens_at, "closes_at": closes_at}
        is_day = (contests.c.game == rules.name) & (contests.c.day == day)
        with db.read() as tx:
            stored = tx.execute(_HOURS.where(is_day)).first()
        if stored is None:
            if proven := deals.find(run, deals.DealKind(rules, WEEK[day.weekday()]), secret_seed):
                _store(db, proven, day, hours)
        elif stored._asdict() != hours:
            with db.write() as tx:
                tx.execute(contests.update().where(is_day, contests.c.opens_at > now).values(hours))


def is_today_ready(db: Database, now: Millis) -> bool:
    is_open = (contests.c.opens_at <= now) & (contests.c.closes_at > now)
    with db.read() as tx:
        ready = set(tx.scalars(select(contests.c.game).where(is_open, contests.c.day.is_not(None))))
    return all(rules.name in ready for rules in MAIN_GAMES)


def _schedule(
    tx: Connection, rules: Rules, zone: ZoneInfo, now: Millis
) -> list[tuple[date, Millis, Millis]]:
    """The days still to open, with their hours. A deal that has opened keeps the hours it had."""
    local_today = to_datetime(now, zone).date()
    day, opens_at = local_today, _midnight(local_today, zone)
    last = days.newest(tx, rules, now)
    if last and (last.takes_attempts or last.day + ONE_DAY >= local_today):
        day, opens_at = last.day + ONE_DAY, last.closes_at
    # After a move to the west, a day more than a week ahead may be stored with its old hours.
    stored_until = tx.scalar(select(func.max(contests.c.day)).where(contests.c.game == rules.name))
    schedule = []
    while day <= max(local_today + DAYS_AHEAD * ONE_DAY, stored_until or date.min):
        # A move to a zone far to the east could otherwise leave a day no hours at all.
        closes_at = max(_midnight(day + ONE_DAY, zone), opens_at + HOUR)
        schedule.append((day, opens_at, closes_at))
        day, opens_at = day + ONE_DAY, closes_at
    return schedule


def _store(db: Database, proven: ProvenDeal, day: date, hours: dict[str, Millis]) -> None:
    with db.write() as tx:
        row = upsert(tx, contests).values(
            game=proven.rules.name, day=day, seed=proven.seed, level=proven.level, **hours
        )
        # Of workers that race, the first to commit decides the deal.
        if tx.execute(row.on_conflict_do_nothing().returning(contests.c.id)).first():
            deals.keep(tx, proven, dealt_at=hours["opens_at"])


def _midnight(day: date, zone: ZoneInfo) -> Millis:
    return to_millis(datetime.combine(day, time(), zone))
