"""The calls about clubs."""

from pydantic import BaseModel, Field

from app.clubs import clubs, service
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Router, Visiting

router = Router(prefix="/clubs")


class NewClub(BaseModel):
    name: str = Field(description="At most 40 characters, as a reader counts.", examples=["Home"])


class Invitation(BaseModel):
    invite: str = Field(description="The invitation link, or its token.")


class ClubMember(BaseModel):
    name: str
    namesake: int | None = Field(description="1, 2… among members who share a name, else null.")
    founder: bool
    you: bool


class ClubDetails(BaseModel):
    id: str
    name: str
    invite: str = Field(description="The link to send. Anyone who has it can join.")
    members: list[ClubMember] = Field(description="The longest-standing first.")


@router.post("", status_code=201)
def make_club(visitor: Visiting, reply: Replying, body: NewClub) -> ClubDetails:
    """You are its founder and its first member."""
    return _details(reply, service.make(visitor, clubs.read_name(body.name)))


@router.post("/join")
def join_club(visitor: Visiting, reply: Replying, body: Invitation) -> ClubDetails:
    """Joining again changes nothing. 404 if the invitation has been replaced."""
    return _details(reply, service.join(visitor, body.invite))


@router.get("/{id}")
def read_club(visitor: Visiting, reply: Replying, id: str) -> ClubDetails:
    """404 to anyone but its members."""
    return _details(reply, service.find(visitor, id))


@router.post("/{id}/leave", status_code=204)
def leave_club(visitor: Visiting, id: str) -> None:
    """The longest-standing member succeeds a founder, and the last to leave closes the club."""
    service.leave(visitor, id)


def _details(reply: Reply, club: clubs.Club) -> ClubDetails:
    members = [
        ClubMember(
            name=member.name,
            namesake=club.namesakes.get(member.player_id),
            founder=member is club.founder,
            you=member.player_id == club.viewer_id,
        )
        for member in club.named_members
    ]
    invite = reply.browser.origin + reply.url("invitation_page", token=club.invite)
    return ClubDetails(id=club.id, name=club.name, invite=invite, members=members)
