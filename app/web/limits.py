"""Rate limits for each address, counted in this process."""

import math
import time
from enum import Enum, auto
from ipaddress import IPv6Address, ip_network

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.engine.errors import Refusal

WINDOW_MINUTES = 10


class TooMany(Refusal):
    code = "rate_limited"


class Limit(Enum):
    PLAYERS = auto()
    GAMES = auto()
    SEARCHES = auto()
    RECOVERIES = auto()


# How many fit in a window: far more than a classroom behind one address needs.
ALLOWANCE = {Limit.PLAYERS: 300, Limit.GAMES: 1200, Limit.SEARCHES: 1500, Limit.RECOVERIES: 200}


class Limits:
    def __init__(self, enabled: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if enabled else None

    def spend(self, limit: Limit, address: str) -> None:
        rate, key = RateLimitItemPerMinute(ALLOWANCE[limit], WINDOW_MINUTES), _household(address)
        if self._limiter and not self._limiter.hit(rate, limit.name, key):
            reset_time = self._limiter.get_window_stats(rate, limit.name, key).reset_time
            raise _too_many(limit, seconds=max(1, math.ceil(reset_time - time.time())))


def _household(address: str) -> str:
    """One IPv6 customer has a whole /64 of addresses."""
    try:
        parsed = IPv6Address(address.partition("%")[0])
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))


def _too_many(limit: Limit, seconds: int) -> TooMany:
    match limit:
        case Limit.PLAYERS:
            return TooMany(
                "Too many new players from your network. Try again in %(seconds)s s.",
                seconds=seconds,
            )
        case Limit.GAMES:
            return TooMany(
                "Too many new games from your network. Try again in %(seconds)s s.",
                seconds=seconds,
            )
        case Limit.SEARCHES:
            return TooMany(
                "Too many solver searches from your network. Try again in %(seconds)s s.",
                seconds=seconds,
            )
        case Limit.RECOVERIES:
            return TooMany(
                "Too many recovery attempts from your network. Try again in %(seconds)s s.",
                seconds=seconds,
            )
