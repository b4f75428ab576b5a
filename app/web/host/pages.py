"""The host's page: how the site is, its name, its invitation and its backup."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated

from fastapi import Depends, Response
from fastapi.responses import FileResponse

from app.clock import to_datetime
from app.engine.errors import Unreadable
from app.errors import HostError
from app.host import hosts, site
from app.hosting import backups
from app.hosting.status import status_of
from app.web.common import cookies
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Replying, Serving, Text, Yes
from app.web.common.services import Services
from app.web.host.access import HostsRouter, HostToken

router = HostsRouter()


def _until_sent() -> Iterator[ExitStack]:
    """FastAPI ends a dependency once the reply is sent, or the browser has gone."""
    with ExitStack() as stack:
        yield stack


UntilSent = Annotated[ExitStack, Depends(_until_sent)]


@router.get("")
def host_page(token: HostToken, services: Serving, reply: Replying, done: str = "") -> Response:
    reply.browser.jar.set(cookies.HOST, token)
    return _page(services, reply, token, done=done)


@router.post("/site")
def choose_site(
    token: HostToken, services: Serving, reply: Replying, name: Text = "", private: Yes = False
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
def download_backup(
    token: HostToken, services: Serving, reply: Replying, until_sent: UntilSent
) -> Response:
    """It is made and sent in one request, since the next might reach another replica."""
    try:
        file = until_sent.enter_context(backups.passing_backup(services.settings.database))
    except HostError as error:
        return _page(services, reply, token, 503, backup_fault=str(error))
    day = to_datetime(reply.to.now, services.settings.timezone).date()
    return FileResponse(file, filename=f"kabale-{day}.db", media_type="application/vnd.sqlite3")


def _page(
    services: Services, reply: Reply, token: str, status: int = 200, **more: object
) -> Response:
    return reply.page(
        "host/page.html",
        status,
        # To look for damage would take too long for a page. Every backup does so.
        report=status_of(services.settings, reply.to.now, reading_every_page=False),
        site=site.as_chosen(services.db),
        hosts=hosts.listed(services.db, token),
        longest_name=site.MAX_NAME_LENGTH,
        **more,
    )
