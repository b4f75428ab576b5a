"""The call for a game's review."""

from collections.abc import Set
from typing import Self

from fastapi import Response
from pydantic import BaseModel, Field

from app.engine.actions import write_line
from app.engine.cards import Card
from app.reviews import service
from app.reviews.report import Loss, Report
from app.solver.analysis import Verdict
from app.solver.reasons.reason import Kind
from app.solver.reasons.sentences import tell
from app.solver.review import odds
from app.web.common.routing import Asking, Router, Visiting

router = Router()


class ToldReason(BaseModel):
    kind: Kind
    cards: list[str] = Field(description="Those that the text names. You have seen each of them.")
    text: str = Field(description="In English.")


class LosingMove(BaseModel):
    number: int = Field(description="From 1, along the moves that lead to the position.")
    move: str
    better: str = Field(description="A move that wins from the position before it.")
    line: str = Field(description="A win from that position, which begins with `better`.")
    cause: odds.Cause
    reason: ToldReason | None = Field(description="Null if no simple reason was found.")

    @classmethod
    def of(cls, loss: Loss, seen: Set[Card]) -> Self:
        mistake, reason = loss.mistake, None
        if mistake.reason:
            told = tell(mistake.reason, seen)
            cards = [card.code for card in told.cards]
            reason = ToldReason(kind=mistake.reason.kind, cards=cards, text=told.text)
        return cls(
            number=loss.number,
            move=str(mistake.move),
            better=str(mistake.win[0]),
            line=write_line(mistake.win),
            cause=loss.cause,
            reason=reason,
        )


class GameReview(BaseModel):
    verdict: Verdict
    par: int | None = Field(description="The moves in the shortest win known from the opening.")
    losing_move: LosingMove | None = Field(description="Null unless a move is proved to have lost.")

    @classmethod
    def of(cls, report: Report) -> Self:
        losing_move = report.losing_move and LosingMove.of(report.losing_move, report.game.seen)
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
