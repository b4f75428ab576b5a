"""The call that asks the solver about a game."""

from pydantic import BaseModel, Field

from app.help import hints
from app.play.service import own_game
from app.solver.analysis import Verdict
from app.web.common.routing import Asking, Router, Visiting

router = Router()


class Analysis(BaseModel):
    verdict: Verdict
    hint: str | None = Field(description="The next move of a winning line.")


@router.post("/games/{id}/analysis")
def analyse_game(visitor: Visiting, asker: Asking, id: str) -> Analysis:
    """A verdict that is news marks the game as helped. 403 while it is sealed."""
    analysis = hints.advise(visitor, asker, own_game(visitor, id))
    hint = str(analysis.line[0]) if analysis.line else None
    return Analysis(verdict=analysis.verdict, hint=hint)
