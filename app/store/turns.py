"""Waiting for a lock, but no longer than the request may."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from sqlalchemy import exc

from app import deadline


@contextmanager
def turn_at(lock: "Lock | Semaphore") -> Iterator[None]:
    if not any(lock.acquire(timeout=seconds) for seconds in deadline.waits()):
        raise exc.TimeoutError("it was too busy to take the request in time")
    try:
        yield
    finally:
        lock.release()
