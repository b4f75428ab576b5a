"""Making a club, joining one, its page, and the challenges on it."""

from fastapi import Response

from app.clubs import clubs, service
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.errors import Refusal, Unreadable
from app.errors import NoRoom
from app.people import names
from app.people.visitor import Visitor
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Replying, Router, Text, Visiting

router = Router()


@router.get("/clubs")
def clubs_page(visitor: Visiting, reply: Replying) -> Response:
    return _clubs_page(visitor, reply)


@router.post("/clubs")
def make_club(visitor: Visiting, reply: Replying, name: Text = "", own_name: Text = "") -> Response:
    field = "own_name"
    try:
        chosen = names.read_optional_name(own_name)
        field = "name"
        club = service.make(visitor, clubs.read_name(name), chosen)
    except (Unreadable, NoRoom) as refusal:
        return _clubs_page(visitor, reply, name, own_name, {field: refusal})
    return _to_club(reply, club.id)


@router.get("/join/{token}")
def invitation_page(visitor: Visiting, reply: Replying, token: str) -> Response:
    return _invitation_page(visitor, reply, token)


@router.post("/join/{token}")
def join_club(visitor: Visiting, reply: Replying, token: str, own_name: Text = "") -> Response:
    try:
        club = service.join(visitor, token, names.read_optional_name(own_name))
    except Unreadable as refusal:
        return _invitation_page(visitor, reply, token, own_name, refusal)
    return _to_club(reply, club.id)


@router.get("/club/{club_id}")
def club_page(
    visitor: Visiting, reply: Replying, club_id: str, game: str = MAIN_GAMES[0].name
) -> Response:
    overview = service.overview(visitor, club_id, game)
    return reply.page("clubs/club.html", **vars(overview))


@router.post("/club/{club_id}/challenges")
def post_challenge(
    visitor: Visiting, reply: Replying, club_id: str, challenge: Text = ""
) -> Response:
    service.post_challenge(visitor, club_id, challenge)
    return _to_club(reply, club_id, "#challenges")


@router.post("/club/{club_id}/challenges/new")
def post_fresh_challenge(
    visitor: Visiting, asker: Asking, reply: Replying, club_id: str, game: Text = MAIN_GAMES[0].name
) -> Response:
    made = service.post_fresh_challenge(visitor, asker, club_id, read_rules(game))
    return _to_club(reply, club_id, made.shortfall or "#challenges")


@router.post("/club/{club_id}/challenges/take-down")
def take_down_challenge(
    visitor: Visiting, reply: Replying, club_id: str, challenge: Text = ""
) -> Response:
    service.take_down_challenge(visitor, club_id, challenge)
    return _to_club(reply, club_id, "#challenges")


def _to_club(reply: Reply, club_id: str, fragment: str = "") -> Response:
    return reply.redirect(reply.url("club_page", club_id=club_id) + fragment)


def _clubs_page(
    visitor: Visitor,
    reply: Reply,
    name: str = "",
    own_name: str = "",
    refusals: dict[str, Refusal] | None = None,
) -> Response:
    return reply.page(
        "clubs/list.html",
        422 if refusals else 200,
        own_clubs=service.own_clubs(visitor),
        name=name,
        own_name=own_name,
        refusals=refusals or {},
    )


def _invitation_page(
    visitor: Visitor, reply: Reply, token: str, own_name: str = "", refusal: Refusal | None = None
) -> Response:
    club, is_member = service.invitation(visitor, token)
    if is_member:
        return _to_club(reply, club.id)
    status = 422 if refusal else 200
    return reply.page(
        "clubs/invitation.html", status, club=club, own_name=own_name, refusal=refusal
    )
