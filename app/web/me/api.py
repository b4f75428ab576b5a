"""The JSON API's calls about the player."""

from pydantic import BaseModel, Field, StrictBool

from app.me import accounts, codes
from app.people import names, players
from app.people.limits import Limit
from app.web.common.routing import Router
from app.web.common.visit import Visiting

router = Router(prefix="/me")


class Player(BaseModel):
    name: str = Field(description="At most 24 characters, as a reader counts.", examples=["Søren"])


class Code(BaseModel):
    code: str = Field(description="A recovery code. Anyone who has it can play as you.")


class SignIn(BaseModel):
    code: str = Field(description="A recovery code. Case, spaces and hyphens do not matter.")
    merge: StrictBool | None = Field(False, description="Whether this device's games come along.")


@router.put("")
def rename_player(visit: Visiting, body: Player) -> Player:
    """Sets the name shown on leaderboards."""
    name = names.read_name(body.name)
    with visit.db.write() as tx:
        players.rename(tx, visit.enrol(tx).id, name)
    return Player(name=name)


@router.post("/code")
def make_code(visit: Visiting) -> Code:
    """A new recovery code. It ends the player's earlier one, and cannot be asked for again."""
    with visit.db.write() as tx:
        return Code(code=codes.make(tx, visit.enrol_device(tx), codes.new_ticket()))


@router.post("/sign-in")
def sign_in(visit: Visiting, body: SignIn) -> Player:
    """Makes this device the code's owner. A merge ends its former player's code and devices."""
    visit.spend(Limit.RECOVERIES)
    with visit.db.write() as tx:
        begun = accounts.begin_sign_in(tx, body.code, visit.tokens)
        device = accounts.finish_sign_in(tx, begun, merge=bool(body.merge))
    visit.sign_in(device)
    return Player(name=device.player.name)


@router.post("/sign-out", status_code=204)
def sign_out(visit: Visiting) -> None:
    """Makes this device nobody. The player and their other devices stay."""
    with visit.db.write() as tx:
        visit.sign_out(tx)
