"""Moving between devices: making a recovery code, signing in with one, and signing out."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.errors import Unreadable
from app.me import accounts, codes
from app.people.limits import Limit
from app.web.common import cookies
from app.web.common.reply import Mistyped
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.me.settings_page import settings_page

router = Router(prefix="/me")

_MINUTES_SHOWN = 15

# The id of the player whom a question was about. Without it, the question is still to be asked.
Leaving = Annotated[int | None, Form()]
# The page that offered to sign in.
Back = Annotated[str, Form()]


@router.post("/code")
def make_code(
    visit: Visiting,
    ticket: Annotated[str, Form(pattern="^[0-9a-f]{32}$")] = "",
    replace: Annotated[bool, Form()] = False,
    back: Back = "",
) -> Response:
    ticket = ticket or codes.new_ticket()
    with visit.db.write() as tx:
        device = visit.enrol_device(tx)
        if replace or not device.player.has_recovery_code:
            codes.make(tx, device, ticket)
        elif not codes.recall(tx, device, ticket):
            return visit.redirect(visit.url("replace_code_page"))
    visit.jar.set(cookies.CODE_TICKET, ticket, seconds=_MINUTES_SHOWN * 60)
    return visit.redirect(visit.url("code_page", back=_on_site(visit, back)))


@router.get("/code")
def code_page(visit: Visiting, back: str = "") -> Response:
    with visit.db.read() as tx:
        device = visit.device(tx)
        if not device or not device.player.has_recovery_code:
            return visit.redirect(visit.url("settings"))
        if not (code := codes.recall(tx, device, visit.jar.get(cookies.CODE_TICKET) or "")):
            return visit.redirect(visit.url("settings", done="code"))
    return visit.page("me/code.html", code=code, minutes=_MINUTES_SHOWN, back=_on_site(visit, back))


@router.get("/code/replace")
def replace_code_page(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        player = visit.player(tx)
    if not player or not player.has_recovery_code:
        return visit.redirect(visit.url("settings"))
    return visit.page("me/replace_code.html")


@router.get("/sign-in")
def sign_in_page(visit: Visiting, back: str = "") -> Response:
    return visit.page("me/enter_code.html", back=_on_site(visit, back), mistyped=None)


@router.post("/recover")
def sign_in(
    visit: Visiting,
    code: Annotated[str, Form()] = "",
    merge: Annotated[bool, Form()] = False,
    leaving: Leaving = None,
    back: Back = "",
) -> Response:
    back = _on_site(visit, back)
    visit.spend(Limit.RECOVERIES)
    try:
        with visit.db.write() as tx:
            begun = accounts.begin_sign_in(tx, code, visit.tokens)
            player = visit.player(tx)
            if player and player.id not in (begun.owner.id, leaving):
                belongings = accounts.belongings(tx, player)
                # An answer about another player is no answer.
                if belongings.are_worth_keeping or merge:
                    asked = {"belongings": belongings, "owner": begun.owner, "code": code}
                    return visit.page("me/sign_in.html", 200, back=back, **asked)
            device = accounts.finish_sign_in(tx, begun, merge=merge)
    except Unreadable as refusal:
        mistyped = Mistyped(code, refusal)
        if back:
            return visit.page("me/enter_code.html", 422, back=back, mistyped=mistyped)
        return settings_page(visit, code=mistyped)
    visit.sign_in(device)
    done = "merged" if merge and begun.device else "signed-in"
    return visit.redirect(back or visit.url("settings", done=done))


@router.get("/recover")
@router.get("/name")
def back_to_settings(visit: Visiting) -> Response:
    """A question or a refusal leaves these addresses in the address bar."""
    return visit.redirect(visit.url("settings"))


@router.get("/sign-out")
def sign_out_page(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        if not (player := visit.player(tx)):
            return visit.redirect(visit.url("settings"))
        belongings = accounts.belongings(tx, player)
    return visit.page("me/sign_out.html", belongings=belongings)


@router.post("/sign-out")
def sign_out(visit: Visiting, leaving: Leaving = None) -> Response:
    with visit.db.write() as tx:
        player = visit.player(tx)
        if player and not player.has_recovery_code and player.id != leaving:
            return visit.redirect(visit.url("sign_out_page"))
        visit.sign_out(tx)
    return visit.redirect(visit.url("settings", done="signed-out"))


def _on_site(visit: Visit, back: str) -> str:
    return back if visit.url.is_within_site(back) else ""
