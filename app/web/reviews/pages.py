"""A game's review: watching it as it is worked out, and trying again from one of its moves."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.view import view
from app.errors import NotFound
from app.play.games import SavedGame
from app.reviews import service
from app.reviews.report import Report, moves_spent
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Number, Replying, Router, Visiting
from app.web.play.news import as_seen
from app.web.play.replays import frame_along
from app.web.play.table import require_cookie
from app.web.reviews import question

router = Router(prefix="/game/{game_id}")
# Not included: the site's addresses are made from one flat list of routes.
router.routes += question.router.routes


@router.get("/review")
def review_page(
    visitor: Visiting, reply: Replying, game_id: str, step: int | None = None
) -> Response:
    """With no step, it asks for a better move than the one that lost."""
    saved, report = service.stored(visitor, game_id)
    if report and report.explained_loss and step is None:
        return question.table_of(reply, saved, report.explained_loss).show(reply)
    if report:
        return _show(reply, saved, report, step)
    if reply.browser.is_htmx:
        raise NotFound("This game has been played on since it was reviewed.")
    return reply.redirect(reply.url.game(saved.record))


@router.post("/review")
def ask_review(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    game_id: str,
    step: Annotated[int | None, Form()] = None,
) -> Response:
    """The page sends this until the review is done, which also takes it up after a restart."""
    require_cookie(visitor)
    if not reply.browser.is_htmx:
        saved = service.review_and_wait(visitor, asker, game_id)
        return reply.redirect(reply.url.game(saved.record, "review_page"))
    saved, report = service.review(visitor, asker, game_id)
    if report.explained_loss and step is None:
        return Response(headers={"HX-Redirect": reply.url.game(saved.record, "review_page")})
    return _show(reply, saved, report, step)


@router.post("/retry")
def try_again(
    visitor: Visiting,
    reply: Replying,
    game_id: str,
    step: Number,
    moves: Annotated[int, Form(ge=0)],
) -> Response:
    service.try_again(visitor, game_id, step, moves)
    return reply.redirect(reply.url("game_page", game_id=game_id))


def _show(reply: Reply, saved: SavedGame, report: Report, step: int | None) -> Response:
    """With no step, the position that matters most."""
    opening, lost = saved.game.opening, report.explained_loss
    frame = frame_along(opening, report.line, report.turning_point if step is None else step)
    loss = lost if lost and frame.game.step == lost.number - 1 else None
    lines = [report.line, report.par_line] if saved.record.is_played_out else []
    return reply.page(
        "reviews/reply.html" if reply.browser.is_htmx else "reviews/page.html",
        view=view(frame.game),
        played=frame.played,
        record=saved.record,
        last_step=len(report.line),
        chosen_step=step,
        report=report,
        blamed=as_seen(frame.game, loss.mistake.move) if loss else None,
        spent=[moves_spent(opening, line) for line in lines if line is not None],
    )
