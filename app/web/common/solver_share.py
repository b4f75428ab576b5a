"""What one address may take of the solver: CPU time, and threads in which to wait for it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from anyio import from_thread, to_thread

from app.people.limits import Limit, Limits, household
from app.solver.asking import Share

MOST_WAITING, MOST_WAITING_FROM_AN_ADDRESS = 300, 100


class WaitingRoom:
    """Routes share forty threads. For each that waits here there is one more, so moves go on."""

    def __init__(self) -> None:
        # Only the event loop touches it.
        self._waiting: Counter[str] = Counter()

    @contextmanager
    def seat(self, address: str) -> Iterator[bool]:
        """For a route's thread. Says whether there was room."""
        is_seated = from_thread.run_sync(self._enter, address)
        try:
            yield is_seated
        finally:
            if is_seated:
                from_thread.run_sync(self._leave, address)

    def _enter(self, address: str) -> bool:
        waiting = self._waiting
        if waiting.total() >= MOST_WAITING or waiting[address] >= MOST_WAITING_FROM_AN_ADDRESS:
            return False
        waiting[address] += 1
        to_thread.current_default_thread_limiter().total_tokens += 1
        return True

    def _leave(self, address: str) -> None:
        self._waiting -= Counter([address])
        to_thread.current_default_thread_limiter().total_tokens -= 1


class AddressShare(Share):
    def __init__(self, limits: Limits, room: WaitingRoom, address: str, limit: Limit) -> None:
        self._limits, self._room, self._address, self._limit = limits, room, address, limit

    @property
    def seconds_charged(self) -> float:
        return self._limits.spent(self._limit, self._address)

    def require_some_left(self) -> None:
        # Nobody asked for the coach's word, so it takes the solver's spare time instead.
        if self._limit is not Limit.COACH_SECONDS:
            self._limits.spend(self._limit, self._address, 0)

    def charge(self, seconds: float) -> None:
        self._limits.charge(self._limit, self._address, seconds)

    @contextmanager
    def waiting(self) -> Iterator[bool]:
        with self._room.seat(household(self._address)) as is_seated:
            yield is_seated
