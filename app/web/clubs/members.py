"""A club's members: leaving it, and what its founder can do."""

from fastapi import Response

from app.clubs import service
from app.engine.errors import Unreadable
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Router, Text, Visiting

router = Router(prefix="/club/{club_id}")


@router.get("/members")
def members_page(visitor: Visiting, reply: Replying, club_id: str, done: str = "") -> Response:
    club = service.find(visitor, club_id)
    return reply.page("clubs/members.html", club=club, done=done, name=club.name, refusal=None)


@router.post("/name")
def rename_club(visitor: Visiting, reply: Replying, club_id: str, name: Text = "") -> Response:
    try:
        service.rename(visitor, club_id, name)
    except Unreadable as refusal:
        club = service.find(visitor, club_id)
        return reply.page("clubs/members.html", 422, club=club, done="", name=name, refusal=refusal)
    return _to_members(reply, club_id, "renamed")


@router.post("/invitation")
def replace_invitation(visitor: Visiting, reply: Replying, club_id: str) -> Response:
    service.replace_invitation(visitor, club_id)
    return _to_members(reply, club_id, "replaced")


@router.get("/remove/{number}")
def removal_page(visitor: Visiting, reply: Replying, club_id: str, number: int) -> Response:
    club = service.find(visitor, club_id)
    club.require_founder()
    if not (member := club.other_member(number)):
        return _to_members(reply, club_id)
    return reply.page("clubs/removal.html", club=club, member=member)


@router.post("/remove/{number}")
def remove_member(visitor: Visiting, reply: Replying, club_id: str, number: int) -> Response:
    service.remove_member(visitor, club_id, number)
    return _to_members(reply, club_id, "removed")


@router.post("/leave")
def leave_club(visitor: Visiting, reply: Replying, club_id: str) -> Response:
    service.leave(visitor, club_id)
    return reply.redirect(reply.url("clubs_page"))


@router.post("/close")
def close_club(visitor: Visiting, reply: Replying, club_id: str) -> Response:
    service.close(visitor, club_id)
    return reply.redirect(reply.url("clubs_page"))


def _to_members(reply: Reply, club_id: str, done: str = "") -> Response:
    return reply.redirect(reply.url("members_page", club_id=club_id, done=done))
