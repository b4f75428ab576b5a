"""The call for a month's standings."""

from pydantic import BaseModel, Field

from app.clubs import clubs
from app.daily import months, standings
from app.engine.catalogue import read_rules
from app.web.common.routing import Router
from app.web.common.visit import Visiting

router = Router()

_ENTRIES = 100


class Standing(BaseModel, from_attributes=True):
    rank: int
    name: str
    days: int = Field(description="The days played.")
    wins: int
    score: int
    moves: int


class Standings(BaseModel):
    entries: list[Standing]


@router.get("/standings/{game}/{month}")
def read_standings(visit: Visiting, game: str, month: str, club: str = "") -> Standings:
    """The best 100 of a month, written yyyy-mm. With the id of a club of yours, of its members."""
    with visit.db.read() as tx:
        among = clubs.chosen(tx, club, visit.player_id(tx))
        found = months.find(tx, read_rules(game), month, visit.now)
        top = standings.read(tx, found.rules, found.first_day, None, _ENTRIES, among).top
    return Standings(entries=[Standing.model_validate(entry) for entry in top])
