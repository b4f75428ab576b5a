"""The JSON API's calls about the player."""

from pydantic import BaseModel, Field, StrictBool

from app.me import codes, service
from app.web.common.door import open_to_strangers
from app.web.common.routing import Replying, Router, Visiting

router = Router(prefix="/me")


class PlayerName(BaseModel):
    name: str = Field(description="At most 24 characters, as a reader counts.", examples=["Søren"])


class RecoveryCode(BaseModel):
    code: str = Field(description="A recovery code. Anyone who has it can play as you.")


class SignInLink(BaseModel):
    url: str = Field(description="A link that signs one device in as you.")


class SignInRequest(BaseModel):
    code: str = Field(description="A recovery code. Case, spaces and hyphens do not matter.")
    merge: StrictBool | None = Field(False, description="Whether this device's games come along.")


@router.put("")
def rename_player(visitor: Visiting, body: PlayerName) -> PlayerName:
    """Sets the name shown on leaderboards."""
    return PlayerName(name=service.rename(visitor, body.name))


@router.post("/code")
def make_code(visitor: Visiting) -> RecoveryCode:
    """A new recovery code. It ends the player's earlier one, and cannot be asked for again."""
    return RecoveryCode(code=service.make_code(visitor, codes.new_ticket()))


@router.post("/link")
def make_link(visitor: Visiting, reply: Replying) -> SignInLink:
    """A link for another device. It works once and for 15 minutes, and is not shown again."""
    page = reply.url("enter_page", token=service.make_link(visitor))
    return SignInLink(url=reply.browser.origin + page)


@router.post("/sign-in")
@open_to_strangers
def sign_in(visitor: Visiting, body: SignInRequest) -> PlayerName:
    """Makes this device the code's owner. A merge ends its former player's code and devices."""
    return PlayerName(name=service.sign_in(visitor, body.code, merge=bool(body.merge)).name)


@router.post("/sign-out", status_code=204)
def sign_out(visitor: Visiting) -> None:
    """Makes this device nobody. The player and their other devices stay."""
    service.sign_out(visitor)
