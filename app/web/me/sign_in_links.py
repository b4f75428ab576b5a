"""Signing in by link, and signing another device out."""

from typing import Annotated

from fastapi import Form, Response

from app.clock import MINUTE, SECOND
from app.host import site
from app.me import service
from app.people.sign_in_links import OWN_LINK_LASTS
from app.web.common import cookies
from app.web.common.door import open_to_strangers
from app.web.common.routing import Replying, Router, Visiting, Yes
from app.web.me.devices import Leaving

router = Router()


@router.post("/me/link")
def make_link(visitor: Visiting, reply: Replying) -> Response:
    """The site keeps only the link's hash, so the device keeps the link for a reload."""
    reply.browser.jar.set(cookies.LINK, service.make_link(visitor), OWN_LINK_LASTS // SECOND)
    return reply.redirect(reply.url("link_page"))


@router.get("/me/link")
def link_page(visitor: Visiting, reply: Replying) -> Response:
    token = reply.browser.jar.get(cookies.LINK) or ""
    if not service.is_own_working_link(visitor, token):
        return reply.redirect(reply.url("settings", done="link"))
    return reply.page("me/link.html", token=token, minutes=OWN_LINK_LASTS // MINUTE)


@router.post("/me/link/cancel")
def cancel_links(visitor: Visiting, reply: Replying) -> Response:
    service.cancel_links(visitor)
    return reply.redirect(reply.url("settings", done="cancelled"))


@router.get("/enter/{token}")
@open_to_strangers
def enter_page(visitor: Visiting, reply: Replying, token: str) -> Response:
    """It changes nothing, since chat apps fetch a link to make their preview."""
    owner = service.owner_of_link(visitor, token)
    if not owner.put_out:
        reply.browser.reveal(site.as_chosen(visitor.db).name)
    return reply.page("me/enter.html", owner=owner)


@router.post("/enter/{token}")
@open_to_strangers
def enter(
    visitor: Visiting, reply: Replying, token: str, merge: Yes = False, leaving: Leaving = None
) -> Response:
    try:
        service.sign_in_by_link(visitor, token, merge=merge, leaving=leaving)
    except service.SwitchOrMerge as question:
        return reply.page("me/sign_in.html", link=True, **vars(question))
    return reply.redirect(reply.browser.take_destination() or reply.url("home_page"))


@router.post("/me/devices/sign-out")
def sign_out_device(
    visitor: Visiting, reply: Replying, device: Annotated[str, Form(pattern="^[0-9a-f]{64}$")]
) -> Response:
    service.sign_out_another(visitor, device)
    reply.browser.changes_admission = True
    return reply.redirect(reply.url("settings", done="device"))
