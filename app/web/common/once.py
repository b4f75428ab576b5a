"""Acting on a form once, however often it is sent.

The first sending claims a receipt and leaves its answer there. Any other waits for that answer and
gets it too, cookies included, since the browser has most likely dropped the first.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from app import deadline
from app.errors import SentBefore, collision
from app.me import receipts
from app.people.visitor import Visitor
from app.store.database import FAULTS, cause_of
from app.web.common import cookies
from app.web.common.answers import Answer, Envelope
from app.web.common.reply import Reply

log = logging.getLogger("kabale")

Handler = Callable[[Request], Awaitable[Response]]

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass
class Receipt:
    """For a form that starts a game and answers with the table, where others redirect."""

    began_game: str | None = None


async def _receipt(request: Request) -> Receipt:
    receipt: Receipt = request.scope.setdefault("kabale.receipt", Receipt())
    return receipt


FormReceipt = Annotated[Receipt, Depends(_receipt)]


async def only_once(route: Handler, reply: Reply) -> Response:
    request, visitor = reply.browser.request, reply.to
    envelope = Envelope(reply.browser.here, (await request.form()).multi_items())
    receipt, sender = await _receipt(request), _sender(reply)
    if earlier := await _claim_or_wait(visitor, envelope):
        if await run_in_threadpool(_take_up, reply, sender, earlier):
            if earlier.location:
                return reply.redirect(earlier.location)
            receipt.began_game = earlier.began_game
        return await route(request)
    response = None
    try:
        return (response := await route(request))
    finally:
        await run_in_threadpool(_close, reply, envelope, sender, receipt, response)


async def _claim_or_wait(visitor: Visitor, envelope: Envelope) -> Answer | None:
    """None if this sending is the one to act."""
    while deadline.seconds_left() > _SECONDS_BETWEEN_LOOKS:
        is_first, sealed = await run_in_threadpool(receipts.claim, visitor, envelope.label)
        if is_first or sealed:
            return envelope.open(sealed) if sealed else None
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    raise collision()


def _close(
    reply: Reply, envelope: Envelope, sender: str, receipt: Receipt, response: Response | None
) -> None:
    """A form that was refused, or only led to a question, has done nothing and may come again."""
    visitor, location = reply.to, response and response.headers.get("location")
    try:
        if not (response and (location or receipt.began_game or visitor.has_new_token)):
            receipts.release(visitor, envelope.label)
            return
        token = "" if visitor.has_signed_out else visitor.token
        progress = receipts.progress(visitor, token) if token and visitor.has_new_token else None
        sent = reply.browser.jar.outgoing
        answer = Answer(sender, location or None, receipt.began_game, sent, token, progress)
        receipts.settle(visitor, envelope.label, envelope.seal(answer))
    except FAULTS as fault:
        # The route's work is committed, and its reply matters more than the receipt.
        log.error("A form's receipt could not be stored: %s", cause_of(fault))


def _take_up(reply: Reply, sender: str, earlier: Answer) -> bool:
    """Whether the earlier answer is this browser's. To any other, the form is a new one."""
    visitor, jar = reply.to, reply.browser.jar
    if sender != earlier.sender:
        return (jar.get(cookies.PLAYER) or "") == earlier.token
    if earlier.token and earlier.progress:
        # If the player has gone on, their browser has the token, and this is another.
        if receipts.progress(visitor, earlier.token) != earlier.progress:
            raise SentBefore("This form was sent before. Open the page again to go on.")
        visitor.tokens.insert(0, earlier.token)
    jar.outgoing.update(earlier.cookies)
    return True


def _sender(reply: Reply) -> str:
    """A browser with no token yet can only be known by where it is and what it calls itself."""
    return " ".join(reply.to.tokens or [reply.to.address, reply.to.user_agent])
