"""What a route can ask for, and what happens around every route.

router = Router()

@router.post("/club/{club_id}/leave")
def leave_club(visitor: Visiting, reply: Replying, club_id: str) -> Response:
    service.leave(visitor, club_id)
    return reply.redirect(reply.url("clubs_page"))
"""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

from app import deadline
from app.errors import private
from app.people.limits import Limit
from app.people.visitor import Visitor
from app.solver.asking import Asker
from app.solver.questions import Priority
from app.web.common import once, stamps
from app.web.common.browser import Browser
from app.web.common.door import OPEN_ENDPOINTS
from app.web.common.reply import Reply
from app.web.common.services import Services, services_of
from app.web.common.solver_share import AddressShare

_SECONDS_TO_STORE_AN_ANSWER = 2


class Route(APIRoute):
    # Whether a stranger reaches it on a private site. One route says so by `open_to_strangers`.
    is_open = False

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        """Routes are tried one by one, and most differ from an address before their first blank."""
        could_match = self.path.partition("{")[0] in scope["path"]
        return super().matches(scope) if could_match else (Match.NONE, {})

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        is_open = self.is_open or self.endpoint in OPEN_ENDPOINTS
        return partial(_around, super().get_route_handler(), is_open)


class BareRoute(APIRoute):
    """Its function takes only the request, so FastAPI does not look for what else it declares.

    It runs in one of asyncio's threads, which take half as much to hand work to as FastAPI's.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return partial(_around, partial(asyncio.to_thread, self.endpoint), False)


Router = partial(APIRouter, route_class=Route)


async def _around(route: once.Handler, is_open: bool, request: Request) -> Response:
    """Sets the deadline, keeps strangers out, holds a form to its stamp, and sends the cookies."""
    request.state.reply = reply = Reply(request)
    visitor, jar = reply.to, reply.browser.jar
    if visitor.tokens:
        reply.browser.renew_choices(visitor.now)

    async def act(request: Request) -> Response:
        response = await route(request)
        if request.method != "GET":
            jar.keep_token(visitor)
            if visitor.is_due_a_note_of_use and response.status_code < 400:
                await run_in_threadpool(visitor.note_use)
            if visitor.has_signed_out or reply.browser.changes_admission:
                await services_of(request).door.forget()
        return response

    with deadline.counting():
        admission = await reply.browser.come_to_the_door(visitor)
        if admission.is_stranger and not is_open:
            raise private()
        visitor.may_become_a_player = admission.may_become_a_player
        stamp = stamps.read_stamp(await reply.browser.read_form())
        visitor.check = partial(stamp.require, request, visitor.now)
        response = await (once.only_once(act, reply) if stamp.ticket else act(request))
    # A failed request is rolled back, so the token that it made would belong to nobody.
    if response.status_code < 400:
        response.raw_headers += jar.headers()
    return response


def reply_to(request: Request) -> Reply:
    reply: Reply = request.state.reply
    return reply


# These are `async` so that FastAPI spends no thread on them.
async def _reply(request: Request) -> Reply:
    return reply_to(request)


async def _visitor(request: Request) -> Visitor:
    return reply_to(request).to


async def _browser(request: Request) -> Browser:
    return reply_to(request).browser


async def _services(request: Request) -> Services:
    return services_of(request)


async def _asker(request: Request) -> Asker:
    return _asker_for(services_of(request), await _visitor(request), Limit.SOLVER_SECONDS)


async def _coach(request: Request) -> Asker:
    """It has an allowance of its own, so that it never uses up a player's hints."""
    return _asker_for(services_of(request), await _visitor(request), Limit.COACH_SECONDS)


def _asker_for(services: Services, visitor: Visitor, limit: Limit) -> Asker:
    priority = Priority.PLAYER
    if limit is Limit.COACH_SECONDS:
        has_some_left = services.limits.has_some_left(limit, visitor.address)
        priority = Priority.COACH if has_some_left else Priority.SPARE
    share = AddressShare(services.limits, services.waiting_room, visitor.address, limit)
    return Asker(services.solver, priority, _patience, share)


def _patience() -> float:
    return max(deadline.seconds_left() - _SECONDS_TO_STORE_AN_ANSWER, 0)


Visiting = Annotated[Visitor, Depends(_visitor)]
Replying = Annotated[Reply, Depends(_reply)]
Browsing = Annotated[Browser, Depends(_browser)]
Serving = Annotated[Services, Depends(_services)]
Asking = Annotated[Asker, Depends(_asker)]
Coaching = Annotated[Asker, Depends(_coach)]
# The fields of a form.
Text = Annotated[str, Form()]
Number = Annotated[int, Form()]
Yes = Annotated[bool, Form()]
