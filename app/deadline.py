"""One deadline for all of a request's waits, so that waits in a row do not add up.

It is a context variable, which follows the request into the thread that runs its route.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

WAIT_SECONDS = 10


class Deadline:
    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.ends_at = monotonic() + WAIT_SECONDS


_current: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def counting() -> Iterator[Deadline]:
    deadline = Deadline()
    with_deadline = _current.set(deadline)
    try:
        yield deadline
    finally:
        _current.reset(with_deadline)


def seconds_left() -> float:
    """Outside a request, each wait has the whole allowance to itself."""
    deadline = _current.get()
    return max(deadline.ends_at - monotonic(), 0) if deadline else WAIT_SECONDS
