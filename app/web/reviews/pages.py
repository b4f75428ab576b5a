"""Looking back with the solver: a game's review, and a solution of its deal."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.errors import Illegal
from app.engine.view import view
from app.errors import NotFound
from app.help import rewinding, solutions
from app.help.plans import plan_of
from app.help.record import require_unsealed
from app.play import logbook
from app.play import service as playing
from app.play.games import SavedGame
from app.reviews import reviews
from app.reviews.reviews import Report
from app.reviews.spending import spending
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.play.news import as_seen
from app.web.play.replays import frame_along

router = Router()


@router.get("/game/{game_id}/review")
def review_page(visit: Visiting, game_id: str, step: int | None = None) -> Response:
    saved = playing.own_game(visit, game_id)
    require_unsealed(saved.record)
    with visit.db.read() as tx:
        report = reviews.stored(tx, saved)
    if report is None and visit.is_htmx:
        raise NotFound("This game has been played on since it was reviewed.")
    if report is None:
        return visit.redirect(visit.url.game(saved.record))
    template = "reviews/reply.html" if visit.is_htmx else "reviews/page.html"
    return _show(visit, template, saved, report, step)


@router.post("/game/{game_id}/review")
def work_on_review(
    visit: Visiting, game_id: str, step: Annotated[int | None, Form()] = None
) -> Response:
    """The page sends this until the review is done, which also takes it up after a restart."""
    saved = playing.own_game(visit, game_id)
    report = reviews.request(visit.visitor, visit.asker, saved)
    if not visit.is_htmx:
        return visit.redirect(visit.url.game(saved.record, "review_page"))
    return _show(visit, "reviews/reply.html", saved, report, step)


@router.post("/game/{game_id}/retry")
def try_again(
    visit: Visiting, game_id: str, step: Annotated[int, Form()], moves: Annotated[int, Form(ge=0)]
) -> Response:
    """Takes back all but that many moves. Sent twice, it finds them taken back already."""
    saved = playing.own_game(visit, game_id)
    game = saved.game
    if game.position.is_won:
        raise Illegal("This game is already won.")
    if game.undos_to(moves):
        logbook.require_step(saved.record, step)
        rewinding.undo_to(visit.db, saved, moves, visit.now)
    return visit.redirect(visit.url.game(saved.record))


@router.get("/game/{game_id}/solution")
def solution_page(visit: Visiting, game_id: str, step: int = 0) -> Response:
    saved = playing.own_game(visit, game_id)
    require_unsealed(saved.record)
    with visit.db.read() as tx:
        line = solutions.prepared(tx, game_id)
    if line is None:
        return visit.redirect(visit.url.game(saved.record))
    frame = frame_along(saved.game.opening, line, step)
    return visit.page(
        "play/replay/reply.html" if visit.is_htmx else "reviews/solution.html",
        view=view(frame.game),
        played=frame.played,
        record=saved.record,
        last_step=len(line),
    )


def _show(
    visit: Visit, template: str, saved: SavedGame, report: Report, step: int | None
) -> Response:
    """With no step, the position that matters most."""
    opening, lost = saved.game.opening, report.losing_move
    frame = frame_along(opening, report.line, report.turning_point if step is None else step)
    is_at_loss = lost is not None and frame.game.step == lost.number - 1
    lines = [report.line, report.par_line] if saved.record.won else []
    return visit.page(
        template,
        view=view(frame.game),
        played=frame.played,
        record=saved.record,
        last_step=len(report.line),
        report=report,
        blamed=as_seen(frame.game, lost.move) if lost and is_at_loss else None,
        better=plan_of(frame.game, lost.win) if lost and is_at_loss and report.has_better else None,
        spent=[spending(opening, line) for line in lines if line is not None],
    )
