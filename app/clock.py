"""Time is whole milliseconds since 1970, read once per request and passed down."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo

Millis = int
Clock = Callable[[], Millis]

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
# For dates. A day of the calendar is not always 24 hours long.
ONE_DAY = timedelta(days=1)


def system_clock() -> Millis:
    return time.time_ns() // 1_000_000


def to_datetime(moment: Millis, zone: tzinfo = UTC) -> datetime:
    return datetime.fromtimestamp(moment / SECOND, zone)


def to_millis(moment: datetime) -> Millis:
    return round(moment.timestamp() * SECOND)
