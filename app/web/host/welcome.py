"""The invitation that lets a newcomer in to a private site."""

from fastapi import Response

from app.engine.errors import Unreadable
from app.host import site
from app.web.common.door import open_to_strangers
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Replying, Router, Text, Visiting

router = Router(prefix="/welcome")


@router.get("/{token}")
@open_to_strangers
def welcome_page(reply: Replying, token: str) -> Response:
    """The poster on the wall is also how those who are in already find the site."""
    if not reply.browser.admission.is_stranger:
        return _onward(reply)
    return _page(reply, token)


@router.post("/{token}")
@open_to_strangers
def accept_invitation(visitor: Visiting, reply: Replying, token: str, name: Text = "") -> Response:
    try:
        site.accept_invitation(visitor, token, name)
    except Unreadable as refusal:
        return _page(reply, token, 422, Mistyped(name, refusal))
    return _onward(reply)


def _page(
    reply: Reply, token: str, status: int = 200, bad_name: Mistyped | None = None
) -> Response:
    reply.browser.reveal(site.invited_to(reply.to, token).name)
    return reply.page("host/welcome.html", status, bad_name=bad_name)


def _onward(reply: Reply) -> Response:
    return reply.redirect(reply.browser.take_destination() or reply.url("home_page"))
