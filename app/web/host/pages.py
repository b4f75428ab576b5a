"""The host's page: how the site is, its name, its invitation and its backup."""

from contextlib import ExitStack
from pathlib import Path

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from app.clock import to_datetime
from app.engine.errors import Unreadable
from app.errors import HostError
from app.host import hosts, site
from app.hosting import backups
from app.web.common import cookies
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Replying, Serving, Text, Yes
from app.web.common.services import Services
from app.web.host.access import HostsRouter, HostToken

router = HostsRouter()


class _PassingFile(FileResponse):
    """Its file is tidied away once it is sent, or the browser has gone."""

    def __init__(self, file: Path, name: str, tidying: ExitStack) -> None:
        super().__init__(file, filename=name, media_type="application/vnd.sqlite3")
        self._tidying = tidying

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await run_in_threadpool(self._tidying.close)


@router.get("")
def host_page(token: HostToken, services: Serving, reply: Replying, done: str = "") -> Response:
    reply.browser.jar.set(cookies.HOST, token)
    return _page(services, reply, token, done=done)


@router.post("/site")
def choose_site(
    token: HostToken,
    services: Serving,
    reply: Replying,
    name: Text = "",
    private: Yes = False,
) -> Response:
    try:
        site.choose(services.db, name, is_private=private)
    except Unreadable as refusal:
        return _page(services, reply, token, 422, bad_name=Mistyped(name, refusal), private=private)
    return reply.redirect(reply.url("host_page", done="private" if private else "public"))


@router.get("/site")
@router.get("/backup")
def back_to_host_page(reply: Replying) -> Response:
    """A refusal leaves these addresses in the address bar."""
    return reply.redirect(reply.url("host_page"))


@router.get("/invitation")
def invitation_sheet(services: Serving, reply: Replying) -> Response:
    chosen = site.as_chosen(services.db)
    if not chosen.is_private:
        return reply.redirect(reply.url("host_page"))
    return reply.page("host/invitation.html", site=chosen)


@router.post("/invitation")
def replace_site_invitation(services: Serving, reply: Replying) -> Response:
    site.replace_invitation(services.db)
    return reply.redirect(reply.url("host_page", done="replaced"))


@router.post("/backup")
def download_backup(token: HostToken, services: Serving, reply: Replying) -> Response:
    """It is made and sent in one request, since the next might reach another replica."""
    settings, now, tidying = services.settings, reply.to.now, ExitStack()
    try:
        file = tidying.enter_context(backups.passing_backup(settings.database))
    except HostError as error:
        return _page(services, reply, token, 503, backup_fault=str(error))
    day = to_datetime(now, settings.timezone).date()
    return _PassingFile(file, f"kabale-{day}.db", tidying)


def _page(
    services: Services, reply: Reply, token: str, status: int = 200, **more: object
) -> Response:
    found = hosts.overview(services.db, services.settings, token, reply.to.now)
    longest = site.MAX_NAME_LENGTH
    return reply.page("host/page.html", status, longest_name=longest, **vars(found), **more)
