"""The call for a puzzle."""

from pydantic import BaseModel, Field

from app.engine.layout import Layout
from app.puzzles import service
from app.solver.reasons.reason import Kind
from app.web.common.routing import Asking, Replying, Router, Visiting

router = Router()


class PuzzleOrder(BaseModel):
    game: str = Field(description="One of the two main games.", examples=["glenwood"])


class DealtPuzzle(BaseModel):
    url: str = Field(description="Where anyone can play it.")
    game: str
    rules: list[str] = Field(description="House rules. Only a mistake of your own can have any.")
    layout: Layout = Field(description="Every card is named.")
    redeals_used: int
    trap: str = Field(description="The tempting moves that lose, as a line.")
    difficulty: int = Field(description="From 1 to 4.")
    kind: Kind = Field(description="The kind of mistake that the trap is.")


@router.post("/puzzles", status_code=201)
def deal_puzzle(
    visitor: Visiting, asker: Asking, reply: Replying, body: PuzzleOrder
) -> DealtPuzzle:
    """Your next puzzle. You never get the same one twice."""
    puzzle_id, puzzle, _ = service.deal(visitor, asker, service.read_game(body.game))
    return DealtPuzzle(
        url=reply.browser.origin + reply.url("puzzle_page", game=puzzle.game, puzzle_id=puzzle_id),
        game=puzzle.game,
        rules=list(puzzle.house_rules),
        layout=dict(puzzle.layout),
        redeals_used=puzzle.redeals_used,
        trap=puzzle.trap,
        difficulty=puzzle.difficulty,
        kind=puzzle.reason.kind,
    )
