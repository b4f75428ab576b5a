"""Moving between devices: making a recovery code, signing in with one, and signing out."""

import re
from typing import Annotated

from fastapi import Form, Response

from app.engine.errors import Unreadable
from app.me import codes, service
from app.people.visitor import Visitor
from app.web.common import cookies
from app.web.common.door import open_to_strangers
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Replying, Router, Text, Visiting, Yes
from app.web.me.pages import settings_page

router = Router(prefix="/me")

_MINUTES_SHOWN = 15
# An app on an iPhone's home screen has cookies of its own, and no tapped link opens in it.
_PASTED_LINK = re.compile(r"/(?:host/enter|enter|welcome)/[0-9a-f]{32}")

# The id of the player whom a question was about. Without it, the question is still to be asked.
Leaving = Annotated[int | None, Form()]


@router.post("/code")
def make_code(
    visitor: Visiting,
    reply: Replying,
    ticket: Annotated[str, Form(pattern="^[0-9a-f]{32}$")] = "",
    replace: Yes = False,
    back: Text = "",
) -> Response:
    ticket = ticket or codes.new_ticket()
    try:
        service.make_code(visitor, ticket, replace=replace)
    except service.HasACode:
        return reply.redirect(reply.url("replace_code_page"))
    reply.browser.jar.set(cookies.CODE_TICKET, ticket, seconds=_MINUTES_SHOWN * 60)
    return reply.redirect(reply.url("code_page", back=reply.url.if_within_site(back)))


@router.get("/code")
def code_page(visitor: Visiting, reply: Replying, back: str = "") -> Response:
    if not (code := service.recall_code(visitor, reply.browser.jar.get(cookies.CODE_TICKET) or "")):
        return _to_settings(reply, "code" if _has_code(visitor) else "")
    return reply.page(
        "me/code.html", code=code, minutes=_MINUTES_SHOWN, back=reply.url.if_within_site(back)
    )


@router.get("/code/replace")
def replace_code_page(visitor: Visiting, reply: Replying) -> Response:
    return reply.page("me/replace_code.html") if _has_code(visitor) else _to_settings(reply)


@router.get("/sign-in")
@open_to_strangers
def sign_in_page(reply: Replying, back: str = "") -> Response:
    return reply.page("me/enter_code.html", back=reply.url.if_within_site(back), mistyped=None)


@router.post("/recover")
@open_to_strangers
def sign_in(
    visitor: Visiting,
    reply: Replying,
    code: Text = "",
    merge: Yes = False,
    leaving: Leaving = None,
    back: Text = "",
) -> Response:
    if link := _PASTED_LINK.search(code):
        return reply.redirect(reply.url.prefix + link[0])
    back = reply.url.if_within_site(back)
    try:
        service.sign_in(visitor, code, merge=merge, ask=True, leaving=leaving)
    except service.SwitchOrMerge as question:
        return reply.page("me/sign_in.html", back=back, code=code, **vars(question))
    except Unreadable as refusal:
        mistyped = Mistyped(code, refusal)
        if back or reply.browser.admission.is_stranger:
            return reply.page("me/enter_code.html", 422, back=back, mistyped=mistyped)
        return settings_page(reply, 422, mistyped=mistyped)
    done = "merged" if merge and leaving else "signed-in"
    return reply.redirect(
        back or reply.browser.take_destination() or reply.url("settings", done=done)
    )


@router.get("/recover")
@router.get("/name")
def back_to_settings(reply: Replying) -> Response:
    """A question or a refusal leaves these addresses in the address bar."""
    return _to_settings(reply)


@router.get("/sign-out")
def sign_out_page(visitor: Visiting, reply: Replying) -> Response:
    if not (belongings := service.belongings(visitor)):
        return _to_settings(reply)
    return reply.page("me/sign_out.html", belongings=belongings)


@router.post("/sign-out")
def sign_out(visitor: Visiting, reply: Replying, leaving: Leaving = None) -> Response:
    try:
        service.sign_out(visitor, ask=True, leaving=leaving)
    except service.HasNoCode:
        return reply.redirect(reply.url("sign_out_page"))
    return _to_settings(reply, "signed-out")


def _has_code(visitor: Visitor) -> bool:
    return bool(visitor.known_as and visitor.known_as.has_recovery_code)


def _to_settings(reply: Reply, done: str = "") -> Response:
    return reply.redirect(reply.url("settings", done=done))
