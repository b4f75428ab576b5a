"""Lessons, played on the table."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.actions import read_action
from app.engine.errors import Refusal
from app.lessons.lesson import DONE
from app.web.common.errors import status_of
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.lessons.table import Learning, LessonTable
from app.web.play.news import NO_NEWS, Hint, Moved, News, Refused, as_seen

router = Router()


@router.get("/learn/{game}")
def lesson_page(visit: Visiting, learning: Learning, step: int = 0) -> Response:
    return _show(visit, learning.table_at(step))


@router.post("/learn/{game}")
def lesson_move(
    visit: Visiting,
    learning: Learning,
    step: Annotated[int, Form()],
    action: Annotated[str, Form()],
) -> Response:
    table = learning.table_at(step)
    try:
        parsed = read_action(action)
    except Refusal as refusal:
        return _refuse(visit, table, refusal)
    reached = table.lesson.answer(step, parsed)
    if isinstance(reached, Refusal):
        return _refuse(visit, table, reached)
    after = learning.table_at(reached)
    if not visit.is_htmx:
        return visit.redirect(after.link)
    response = _show(visit, after, Moved([as_seen(table.lesson.game_at(step), parsed)]))
    response.headers["HX-Replace-Url"] = after.link
    return response


@router.post("/learn/{game}/hint")
def lesson_hint(visit: Visiting, learning: Learning, step: Annotated[int, Form()]) -> Response:
    table = learning.table_at(step)
    return _show(visit, table, _hint(table))


@router.get("/learn/{game}/hint")
def back_to_lesson(visit: Visiting, learning: Learning, step: int = 0) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return visit.redirect(learning.table_at(step).link)


def _hint(table: LessonTable) -> News:
    if not table.step:
        return Refused(DONE)
    return Hint(as_seen(table.lesson.game_at(table.view.step), table.step.move))


def _refuse(visit: Visit, table: LessonTable, refusal: Refusal) -> Response:
    return _show(visit, table, Refused(refusal), status_of(refusal))


def _show(visit: Visit, table: LessonTable, news: News = NO_NEWS, status: int = 200) -> Response:
    if visit.is_htmx:
        return visit.page("lessons/reply.html", table=table, news=news)
    return visit.page("lessons/page.html", status, table=table, news=news)
