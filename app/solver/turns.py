"""The queue for the solver: one caller at a time, players before background work."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class Turns:
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._changed = Condition()
        self._players: list[object] = []
        self._background: list[object] = []
        self._taken = False
        self._closed = False

    @property
    def waiting(self) -> int:
        return len(self._players) + len(self._background)

    @contextmanager
    def turn(self, patience: float, *, background: bool) -> Iterator[bool]:
        """Waits up to `patience` seconds, and says whether the caller's turn came."""
        granted = self._wait(patience, background)
        try:
            yield granted
        finally:
            if granted:
                with self._changed:
                    self._taken = False
                    self._changed.notify_all()

    def close(self) -> None:
        """Sends away those who wait, and all who come later."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _wait(self, patience: float, background: bool) -> bool:
        ticket = object()
        queue = self._background if background else self._players

        def is_next() -> bool:
            return not self._taken and (self._players or self._background)[0] is ticket

        with self._changed:
            # Only those who would be served first count, so background work never shuts
            # a player out.
            if (self.waiting if background else len(self._players)) >= self._most_waiting:
                return False
            queue.append(ticket)
            self._changed.wait_for(lambda: self._closed or is_next(), patience)
            granted = not self._closed and is_next()
            self._taken |= granted
            queue.remove(ticket)
            return granted
