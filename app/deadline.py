"""One deadline for all of a request's waits, so that waits in a row do not add up.

It is a context variable, which follows the request into the thread that runs its route.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock, Semaphore
from time import monotonic

from sqlalchemy import exc

WAIT_SECONDS = 10
# What is left of it once the site is told to stop. Docker kills a site that takes ten.
SECONDS_AFTER_STOP = 4

_all_end_at = math.inf
_ends_at: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def counting() -> Iterator[None]:
    before = _ends_at.set(monotonic() + WAIT_SECONDS)
    try:
        yield
    finally:
        _ends_at.reset(before)


def seconds_left() -> float:
    """Outside a request, each wait has the whole allowance to itself."""
    now = monotonic()
    return max(min(_ends_at.get() or now + WAIT_SECONDS, _all_end_at) - now, 0)


def waits() -> Iterator[float]:
    """The seconds left, in parts so short that a wait which cannot be woken still heeds a stop."""
    ends_at = monotonic() + (left := seconds_left())
    yield min(left, SECONDS_AFTER_STOP)
    # Timers are not exact, and a last sliver is not worth another try.
    while (left := min(seconds_left(), ends_at - monotonic())) > 0.1:
        yield min(left, SECONDS_AFTER_STOP)


@contextmanager
def turn_at(lock: "Lock | Semaphore") -> Iterator[None]:
    """Waits for one of the database's locks, but no longer than the request may."""
    if not (lock.acquire(blocking=False) or any(lock.acquire(timeout=part) for part in waits())):
        raise exc.TimeoutError("it was too busy to take the request in time")
    try:
        yield
    finally:
        lock.release()


def end_all_soon() -> None:
    """The process has been told to stop."""
    global _all_end_at
    _all_end_at = min(_all_end_at, monotonic() + SECONDS_AFTER_STOP)
