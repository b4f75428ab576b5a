"""Rate limits for each address, counted in this process."""

import math
import time
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv6Address, ip_network
from threading import Lock

from cachetools import TTLCache

from app.engine.errors import Refusal

WINDOW_SECONDS = 600
# Past this many, the window that was used longest ago is forgotten.
_MOST_WINDOWS = 100_000
_LONGEST_ADDRESS = 64


class TooMany(Refusal):
    code = "rate_limited"


class Limit(Enum):
    PLAYERS = auto()
    GAMES = auto()
    # CPU time.
    SOLVER_SECONDS = auto()
    COACH_SECONDS = auto()
    CLUBS = auto()
    RECOVERIES = auto()
    DOWNLOADS = auto()
    CHALLENGES = auto()
    LINKS = auto()
    WRONG_LINKS = auto()


# How many fit in a window: far more than a classroom behind one address needs.
ALLOWANCE = {
    Limit.PLAYERS: 300,
    Limit.GAMES: 1200,
    Limit.SOLVER_SECONDS: 300,
    Limit.COACH_SECONDS: 120,
    Limit.CLUBS: 60,
    Limit.RECOVERIES: 200,
    Limit.DOWNLOADS: 20,
    Limit.CHALLENGES: 200,
    Limit.LINKS: 200,
    Limit.WRONG_LINKS: 200,
}


@dataclass(slots=True)
class _Window:
    ends_at: float
    spent: float = 0


class Limits:
    """The `limits` library is unfit: its memory store has no bound, and sweeps it with no lock."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._lock = Lock()
        self._windows: TTLCache[object, _Window] = TTLCache(_MOST_WINDOWS, WINDOW_SECONDS)

    def spend(self, limit: Limit, address: str, amount: float = 1) -> None:
        """Raises `TooMany` if nothing is left."""
        with self._lock:
            window = self._window(limit, address)
            if window.spent >= ALLOWANCE[limit]:
                seconds = math.ceil(window.ends_at - time.monotonic())
                raise TooMany(
                    "Your network has asked for this too often. Try again in %(seconds)s s.",
                    seconds=max(1, seconds),
                )
            window.spent += amount

    def charge(self, limit: Limit, address: str, amount: float) -> None:
        """For what has been used already, and so cannot be refused."""
        with self._lock:
            self._window(limit, address).spent += amount

    def spent(self, limit: Limit, address: str) -> float:
        with self._lock:
            return self._window(limit, address).spent

    def has_some_left(self, limit: Limit, address: str) -> bool:
        return self.spent(limit, address) < ALLOWANCE[limit]

    def _window(self, limit: Limit, address: str) -> _Window:
        new = _Window(ends_at=time.monotonic() + WINDOW_SECONDS)
        return self._windows.setdefault((limit, household(address)), new) if self._enabled else new


def household(address: str) -> str:
    """One IPv6 customer has a whole /64 of addresses."""
    address = address[:_LONGEST_ADDRESS]
    try:
        parsed = IPv6Address(address.partition("%")[0])
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
