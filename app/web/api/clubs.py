"""The calls about clubs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.people import clubs
from app.web import membership
from app.web.visit import Visit, Visiting

router = APIRouter(prefix="/clubs")


class NewClub(BaseModel):
    name: str = Field(description="At most 40 characters, as a reader counts.", examples=["Home"])


class Invitation(BaseModel):
    invite: str = Field(description="The invitation link, or its token.")


class Member(BaseModel):
    name: str
    namesake: int | None = Field(description="1, 2… among members who share a name, else null.")
    founder: bool
    you: bool


class Club(BaseModel):
    id: str
    name: str
    invite: str = Field(description="The link to send. Anyone who has it can join.")
    members: list[Member] = Field(description="The longest-standing first.")


@router.post("", status_code=201)
def make_club(visit: Visiting, body: NewClub) -> Club:
    """You are its founder and its first member."""
    name = clubs.read_name(body.name)
    with visit.db.write() as tx:
        return _told(visit, membership.make(visit, tx, name))


@router.post("/join")
def join_club(visit: Visiting, body: Invitation) -> Club:
    """Joining again changes nothing. 404 if the invitation has been replaced."""
    return _told(visit, membership.join(visit, body.invite))


@router.get("/{id}")
def read_club(visit: Visiting, id: str) -> Club:
    """404 to anyone but its members."""
    with visit.db.read() as tx:
        return _told(visit, clubs.find(tx, id, visit.player_id(tx)))


@router.post("/{id}/leave", status_code=204)
def leave_club(visit: Visiting, id: str) -> None:
    """The longest-standing member succeeds a founder, and the last to leave closes the club."""
    with membership.changing(visit, id) as (tx, club):
        clubs.leave(tx, club)


def _told(visit: Visit, club: clubs.Club) -> Club:
    members = [
        Member(
            name=member.name,
            namesake=club.namesakes.get(member.player_id),
            founder=member is club.founder,
            you=member.player_id == club.viewer_id,
        )
        for member in club.named_members
    ]
    invite = membership.invitation_link(visit, club)
    return Club(id=club.id, name=club.name, invite=invite, members=members)
