"""The call that asks the solver about a game."""

from pydantic import BaseModel, Field

from app.help import service
from app.solver.analysis import Verdict
from app.web.common.routing import Asking, Router, Visiting

router = Router()


class GameAnalysis(BaseModel):
    verdict: Verdict
    hint: str | None = Field(description="The next move to make. It keeps any win that is known.")
    fair: bool | None = Field(
        description="Whether the hint was found without any unseen card. Null with no hint."
    )


@router.post("/games/{id}/analysis")
def analyse_game(visitor: Visiting, asker: Asking, id: str) -> GameAnalysis:
    """A hint, or a verdict that is news, marks the game as helped. 403 while it is sealed."""
    _, verdict, plan = service.hint(visitor, asker, id)
    if not plan:
        return GameAnalysis(verdict=verdict, hint=None, fair=None)
    return GameAnalysis(verdict=verdict, hint=str(plan.stretch.line[0]), fair=plan.is_fair)
