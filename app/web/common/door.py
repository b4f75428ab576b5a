"""Who may see the site, and what it is called to them.

Every request asks, so each process remembers the answers. Every few seconds it checks them all at
once, and so follows what another worker has changed. In between, a request costs no query.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from cachetools import TTLCache
from fastapi.concurrency import run_in_threadpool

from app.clock import SECOND, Millis
from app.host import hosts, site
from app.host.site import Site
from app.store.database import FAULTS, Database

REMEMBERED_FOR = 3 * SECOND
_MOST_DEVICES = 2000
_SECONDS_A_DEVICE_IS_KEPT = 300

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])

OPEN_ENDPOINTS: set[object] = set()


def open_to_strangers(endpoint: Endpoint) -> Endpoint:
    """Goes below a route's own decorator. Any other route is closed on a private site."""
    OPEN_ENDPOINTS.add(endpoint)
    return endpoint


@dataclass(frozen=True)
class Admission:
    site_name: str = site.USUAL_NAME
    is_stranger: bool = False
    # On a private site, only a host can without an invitation.
    may_become_a_player: bool = True


STRANGER = Admission(is_stranger=True, may_become_a_player=False)


class Door:
    """Only the event loop touches what it remembers, so that needs no lock between threads."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._site: Site | None = None
        self._read_at: Millis | None = None
        self._reading = asyncio.Lock()
        self._admitted: TTLCache[str, None] = TTLCache(_MOST_DEVICES, _SECONDS_A_DEVICE_IS_KEPT)

    async def admit(self, tokens: list[str], host_token: str | None, now: Millis) -> Admission:
        current = await self._current(now)
        if not current.is_private:
            return Admission(current.name)
        if tokens and not any(token in self._admitted for token in tokens):
            _, admitted = await run_in_threadpool(site.admitted, self._db, tokens)
            self._admitted.update(dict.fromkeys(admitted))
        if any(token in self._admitted for token in tokens):
            return Admission(current.name, may_become_a_player=False)
        if not host_token:
            return STRANGER
        is_host = await run_in_threadpool(hosts.is_host, self._db, host_token)
        return Admission(current.name) if is_host else STRANGER

    async def forget(self) -> None:
        """After a change, so that this process follows it at once."""
        async with self._reading:
            self._read_at = None

    async def _current(self, now: Millis) -> Site:
        if self._site is None or self._is_old(now):
            async with self._reading:
                # Another request may have read it while this one waited.
                if self._site is None or self._is_old(now):
                    self._site, self._read_at = await self._read_again(), now
        return self._site

    def _is_old(self, now: Millis) -> bool:
        return self._read_at is None or abs(now - self._read_at) >= REMEMBERED_FOR

    async def _read_again(self) -> Site:
        tokens = set(self._admitted)
        try:
            current, still_admitted = await run_in_threadpool(site.admitted, self._db, tokens)
        except FAULTS:
            # Pages that need no database, such as the rules, outlast its absence.
            if self._site is None:
                raise
            return self._site
        for token in tokens - still_admitted:
            self._admitted.pop(token, None)
        return current
