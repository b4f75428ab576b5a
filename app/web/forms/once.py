"""Acting on a form once, however often it is sent.

The first sending claims a receipt and leaves its answer there. Any other waits for that answer and
gets it too, cookies included, since the browser has most likely dropped the first.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from fastapi.concurrency import run_in_threadpool

from app import deadline
from app.errors import Collision, SentBefore
from app.people import receipts
from app.store.database import FAULTS, cause_of
from app.web.forms.answers import Answer, Envelope
from app.web.visitor import cookies

if TYPE_CHECKING:
    from app.web.visit import Visit

log = logging.getLogger("kabale")

_SECONDS_BETWEEN_LOOKS = 0.05


class Redirected(Exception):
    """No failure: it lets a dependency answer in place of the route."""

    def __init__(self, location: str) -> None:
        self.location = location


@asynccontextmanager
async def only_once(visit: Visit) -> AsyncIterator[None]:
    """Around a route. Raises `Redirected` in its place if the form has been answered before."""
    envelope = Envelope(visit.here, (await visit.request.form()).multi_items())
    if earlier := await _claim_or_wait(visit, envelope):
        await run_in_threadpool(_answer_again, visit, earlier)
        yield
        return
    sender, has_succeeded = _sender(visit), False
    try:
        yield
        has_succeeded = True
    finally:
        await run_in_threadpool(_close, visit, envelope, sender, has_succeeded)


async def _claim_or_wait(visit: Visit, envelope: Envelope) -> Answer | None:
    """None if this sending is the one to act."""

    def look() -> tuple[bool, str | None]:
        with visit.db.write() as tx:
            is_first = receipts.claim(tx, envelope.label, visit.now)
            return is_first, receipts.answer_to(tx, envelope.label)

    while deadline.seconds_left() > _SECONDS_BETWEEN_LOOKS:
        is_first, sealed = await run_in_threadpool(look)
        if is_first or sealed:
            return envelope.open(sealed) if sealed else None
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    raise Collision("Something else changed this at the same moment. Try again.")


def _close(visit: Visit, envelope: Envelope, sender: str, has_succeeded: bool) -> None:
    """A form that was refused, or only led to a question, has done nothing and may come again."""
    token = visit.jar.new_value(cookies.PLAYER)
    try:
        with visit.db.write() as tx:
            if has_succeeded and (visit.led_to or visit.began_game or visit.is_new_device):
                answer = Answer(
                    sender=sender,
                    location=visit.led_to,
                    began_game=visit.began_game,
                    cookies=visit.jar.outgoing,
                    token=token,
                    progress=receipts.progress(tx, token)
                    if token and visit.is_new_device
                    else None,
                )
                receipts.settle(tx, envelope.label, envelope.seal(answer))
            else:
                receipts.release(tx, envelope.label)
    except FAULTS as fault:
        # The route's work is committed, and its reply matters more than the receipt.
        log.error("A form's receipt could not be stored: %s", cause_of(fault))


def _answer_again(visit: Visit, earlier: Answer) -> None:
    """To anyone but its sender, the form is a new one."""
    if _sender(visit) == earlier.sender:
        if earlier.token and earlier.progress:
            with visit.db.read() as tx:
                # If the player has gone on, their browser has the token, and this is another.
                if receipts.progress(tx, earlier.token) != earlier.progress:
                    raise SentBefore("This form was sent before. Open the page again to go on.")
            visit.tokens.insert(0, earlier.token)
        visit.jar.outgoing.update(earlier.cookies)
    elif (visit.jar.get(cookies.PLAYER) or "") != earlier.token:
        return
    visit.began_game = earlier.began_game
    if earlier.location:
        raise Redirected(earlier.location)


def _sender(visit: Visit) -> str:
    """A browser with no token yet can only be known by where it is and what it calls itself."""
    return " ".join(visit.tokens or [visit.address, visit.request.headers.get("user-agent", "")])
