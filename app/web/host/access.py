"""Becoming a host, being one, and ceasing to be."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.host import hosts
from app.web.common import cookies
from app.web.common.door import open_to_strangers
from app.web.common.routing import Browsing, Replying, Route, Router, Serving, Visiting


class _HostsRoute(Route):
    """It has a stricter check of its own, which gives anyone else the same 404 on any site."""

    is_open = True


async def _host_token(request: Request, browser: Browsing) -> str:
    if not await run_in_threadpool(browser.is_host):
        raise HTTPException(404)
    browser.changes_admission = request.method != "GET"
    return browser.jar.get(cookies.HOST) or ""


HostToken = Annotated[str, Depends(_host_token)]
HostsRouter = partial(
    APIRouter, prefix="/host", route_class=_HostsRoute, dependencies=[Depends(_host_token)]
)

entrance = Router(prefix="/host")
router = HostsRouter()


@entrance.get("/enter/{token}")
@open_to_strangers
def host_link_page(visitor: Visiting, reply: Replying, token: str) -> Response:
    """A host who taps their link again, long after, is led to the host's page."""
    if reply.browser.is_host():
        return reply.redirect(reply.url("host_page"))
    hosts.require_link(visitor, token)
    return reply.page("host/enter.html")


@entrance.post("/enter/{token}")
@open_to_strangers
def become_host(visitor: Visiting, reply: Replying, token: str) -> Response:
    jar = reply.browser.jar
    jar.set(cookies.HOST, hosts.enter(visitor, token, jar.get(cookies.HOST)))
    return reply.redirect(reply.url("host_page"))


@router.post("/leave")
def end_own_hosting(token: HostToken, services: Serving, reply: Replying) -> Response:
    hosts.end(services.db, token)
    return _no_longer_a_host(reply)


@router.post("/leave/everyone")
def end_all_hosting(services: Serving, reply: Replying) -> Response:
    hosts.end_all(services.db)
    return _no_longer_a_host(reply)


def _no_longer_a_host(reply: Replying) -> Response:
    reply.browser.jar.set(cookies.HOST, "", seconds=0)
    return reply.redirect(reply.url("settings", done="no-host"))
