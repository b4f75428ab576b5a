"""The calls about daily deals."""

from pydantic import BaseModel, Field

from app.daily import service
from app.web.common.boards import BoardPlace, ChosenAudience, ComputerResult, TimedPlace
from app.web.common.routing import Router, Visiting
from app.web.play.api import State

router = Router()


class Leaderboard(BaseModel):
    entries: list[TimedPlace]
    computer: ComputerResult | None = Field(description="Null until it has played.")


class MonthlyPlace(BoardPlace):
    days: int = Field(description="The days played.")
    wins: int


class Standings(BaseModel):
    entries: list[MonthlyPlace]


@router.post("/daily/{game}")
def start_daily(visitor: Visiting, game: str) -> State:
    """Starts today's ranked attempt, or resumes it."""
    return State.of(service.start_or_resume(visitor, game))


@router.get("/daily/{game}/{day}/leaderboard")
def read_leaderboard(
    visitor: Visiting, audience: ChosenAudience, game: str, day: str
) -> Leaderboard:
    """The best 100 of a day, written yyyy-mm-dd. With the id of a club of yours, of its members."""
    deal, top = service.best_of_day(visitor, game, day, audience.among)
    return Leaderboard.model_validate({"entries": top, "computer": deal.computer})


@router.get("/standings/{game}/{month}")
def read_standings(visitor: Visiting, audience: ChosenAudience, game: str, month: str) -> Standings:
    """The best 100 of a month, written yyyy-mm. With the id of a club of yours, of its members."""
    _, standings = service.month(visitor, game, month, audience.among)
    return Standings.model_validate({"entries": standings.top})
