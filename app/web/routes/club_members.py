"""A club's members: leaving it, and what its founder can do."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.errors import Refusal, Unreadable
from app.people import clubs
from app.web import membership
from app.web.visit import Visit, Visiting

router = APIRouter(prefix="/club/{club_id}")


@router.get("/members")
def members_page(visit: Visiting, club_id: str, done: str = "") -> Response:
    return _members_page(visit, club_id, done=done)


@router.post("/name")
def rename_club(visit: Visiting, club_id: str, name: Annotated[str, Form()] = "") -> Response:
    try:
        with membership.changing(visit, club_id) as (tx, club):
            clubs.rename(tx, club, clubs.read_name(name))
    except Unreadable as refusal:
        return _members_page(visit, club_id, name=name, refusal=refusal)
    return _done(visit, club_id, "renamed")


@router.post("/invitation")
def replace_invitation(visit: Visiting, club_id: str) -> Response:
    with membership.changing(visit, club_id) as (tx, club):
        clubs.replace_invitation(tx, club)
    return _done(visit, club_id, "replaced")


@router.get("/remove/{number}")
def removal_page(visit: Visiting, club_id: str, number: int) -> Response:
    with visit.db.read() as tx:
        club = clubs.find(tx, club_id, visit.player_id(tx))
    clubs.require_founder(club)
    if not (member := club.other_member(number)):
        return visit.redirect(visit.url("members_page", club_id=club_id))
    return visit.page("clubs/removal.html", club=club, member=member)


@router.post("/remove/{number}")
def remove_member(visit: Visiting, club_id: str, number: int) -> Response:
    with membership.changing(visit, club_id) as (tx, club):
        clubs.remove(tx, club, number)
    return _done(visit, club_id, "removed")


@router.post("/leave")
def leave_club(visit: Visiting, club_id: str) -> Response:
    with membership.changing(visit, club_id) as (tx, club):
        clubs.leave(tx, club)
    return visit.redirect(visit.url("clubs_page"))


@router.post("/close")
def close_club(visit: Visiting, club_id: str) -> Response:
    with membership.changing(visit, club_id) as (tx, club):
        clubs.close(tx, club)
    return visit.redirect(visit.url("clubs_page"))


def _done(visit: Visit, club_id: str, what: str) -> Response:
    return visit.redirect(visit.url("members_page", club_id=club_id, done=what))


def _members_page(
    visit: Visit, club_id: str, *, done: str = "", name: str = "", refusal: Refusal | None = None
) -> Response:
    with visit.db.read() as tx:
        club = clubs.find(tx, club_id, visit.player_id(tx))
    return visit.page(
        "clubs/members.html",
        422 if refusal else 200,
        club=club,
        invitation=membership.invitation_link(visit, club),
        done=done,
        name=name if refusal else club.name,
        refusal=refusal,
    )
