"""The call for a game's review."""

from typing import Self

from fastapi import Response
from pydantic import BaseModel, Field

from app.reviews import service
from app.reviews.report import Report
from app.solver.analysis import Verdict
from app.solver.review import odds
from app.web.common.routing import Asking, Router, Visiting

router = Router()


class LosingMove(BaseModel):
    number: int = Field(description="From 1, along the moves that lead to the position.")
    move: str
    better: str = Field(description="A move that wins from the position before it.")
    cause: odds.Cause


class GameReview(BaseModel):
    verdict: Verdict
    par: int | None = Field(description="The moves in the shortest win known from the opening.")
    losing_move: LosingMove | None = Field(description="Null unless a move is proved to have lost.")

    @classmethod
    def of(cls, report: Report) -> Self:
        losing_move = None
        if lost := report.losing_move:
            move, better = str(lost.move), str(lost.win[0])
            losing_move = LosingMove(number=lost.number, move=move, better=better, cause=lost.cause)
        par = None if report.par_line is None else len(report.par_line)
        return cls(verdict=report.verdict, par=par, losing_move=losing_move)


@router.post(
    "/games/{id}/review",
    responses={202: {"model": GameReview, "description": "Not ready: what is known so far."}},
)
def review_game(visitor: Visiting, asker: Asking, id: str, response: Response) -> GameReview:
    """Where the game was lost, and why. It is worked out in the background: ask again on a 202."""
    _, report = service.review(visitor, asker, id)
    if report.is_working:
        response.status_code, response.headers["Retry-After"] = 202, "1"
    return GameReview.of(report)
