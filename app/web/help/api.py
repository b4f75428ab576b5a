"""The call that asks the solver about a game."""

from pydantic import BaseModel, Field

from app.help import service
from app.solver.analysis import Verdict
from app.web.common.routing import Asking, Router, Visiting

router = Router()


class GameAnalysis(BaseModel):
    verdict: Verdict
    hint: str | None = Field(description="The next move of a winning line.")


@router.post("/games/{id}/analysis")
def analyse_game(visitor: Visiting, asker: Asking, id: str) -> GameAnalysis:
    """A verdict that is news marks the game as helped. 403 while it is sealed."""
    _, advice = service.hint(visitor, asker, id)
    hint = str(advice.line[0]) if advice.line else None
    return GameAnalysis(verdict=advice.verdict, hint=hint)
