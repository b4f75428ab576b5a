"""The call for a month's standings."""

from pydantic import BaseModel, Field

from app.clubs import clubs
from app.contests import leaderboard
from app.daily import days, months, service, standings
from app.engine.catalogue import read_rules
from app.web.common.routing import Router
from app.web.common.visit import Visiting
from app.web.play.api import State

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


class Entry(BaseModel, from_attributes=True):
    rank: int
    name: str
    score: int
    moves: int
    seconds: int


class Leaderboard(BaseModel):
    entries: list[Entry]


@router.post("/daily/{game}")
def start_daily(visit: Visiting, game: str) -> State:
    """Starts today's ranked attempt, or resumes it."""
    return State.of(service.start_or_resume(visit, game))


@router.get("/daily/{game}/{day}/leaderboard")
def read_leaderboard(visit: Visiting, game: str, day: str, club: str = "") -> Leaderboard:
    """The best 100 of a day, written yyyy-mm-dd. With the id of a club of yours, of its members."""
    with visit.db.read() as tx:
        among = clubs.chosen(tx, club, visit.player_id(tx))
        contest = days.on_day(tx, read_rules(game), day, visit.now)
        top = leaderboard.top(tx, contest, _ENTRIES, among)
    return Leaderboard(entries=[Entry.model_validate(entry) for entry in top])


@router.get("/standings/{game}/{month}")
def read_standings(visit: Visiting, game: str, month: str, club: str = "") -> Standings:
    """The best 100 of a month, written yyyy-mm. With the id of a club of yours, of its members."""
    with visit.db.read() as tx:
        among = clubs.chosen(tx, club, visit.player_id(tx))
        found = months.find(tx, read_rules(game), month, visit.now)
        top = standings.read(tx, found.rules, found.first_day, None, _ENTRIES, among).top
    return Standings(entries=[Standing.model_validate(entry) for entry in top])
