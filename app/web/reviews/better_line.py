"""The answer to a review's question: the reason, and the better line as far as it shows."""

from dataclasses import replace
from functools import reduce

from fastapi import Response

from app.engine.actions import DRAW
from app.engine.game import act
from app.reviews import tries
from app.solver.reasons.sentences import tell
from app.solver.reasons.steps import Line
from app.web.common.routing import Replying, Router, Visiting
from app.web.play.news import as_seen
from app.web.reviews.question import view_after

router = Router()


@router.get("/review/better")
def better_line_page(
    visitor: Visiting, reply: Replying, game_id: str, step: int | None = None
) -> Response:
    """With no step, it plays by itself."""
    saved, loss = tries.reviewed_loss(visitor, game_id)
    steps = _steps_to_watch(loss.mistake.shown)
    made = steps[: max(step or 0, 0)]
    before = game = start = tries.before_the_loss(saved, loss)
    for moves in made:
        before, game = game, reduce(act, moves, game)
    told = tell(loss.mistake.reason, game.seen)
    return reply.page(
        "reviews/better_reply.html" if reply.browser.is_htmx else "reviews/better.html",
        view=replace(view_after(game, loss), step=len(made)),
        played=as_seen(before, made[-1][0]) if made else None,
        draws=made[-1].count(DRAW) if made else 0,
        last_step=len(steps),
        record=saved.record,
        loss=loss,
        blamed=as_seen(start, loss.mistake.move),
        told=told,
        buried=told.buried_in(game.position),
        plays_by_itself=step is None,
    )


def _steps_to_watch(line: Line) -> list[Line]:
    """Draws in a row make one step."""
    steps: list[Line] = []
    for move in line:
        if move == DRAW and steps and DRAW in steps[-1]:
            steps[-1] += (move,)
        else:
            steps.append((move,))
    return steps
