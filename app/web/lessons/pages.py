"""Lessons, played on the table."""

from fastapi import Response

from app.engine.actions import read_action
from app.engine.errors import Refusal
from app.lessons.lesson import DONE
from app.web.common.errors import status_of
from app.web.common.reply import Reply
from app.web.common.routing import Number, Replying, Router, Text
from app.web.lessons.table import Learning, LessonTable
from app.web.play.news import NO_NEWS, Hint, Moved, News, Refused, Tapped, as_seen

router = Router()


@router.get("/learn/{game}")
def lesson_page(reply: Replying, learning: Learning, step: int = 0) -> Response:
    return _show(reply, learning.table_at(step))


@router.post("/learn/{game}")
def lesson_move(reply: Replying, learning: Learning, step: Number, action: Text) -> Response:
    table = learning.table_at(step)
    try:
        parsed = read_action(action)
    except Refusal as refusal:
        return _refuse(reply, table, refusal)
    reached = table.lesson.answer(step, parsed)
    if isinstance(reached, Refusal):
        return _refuse(reply, table, reached)
    after = learning.table_at(reached)
    if not reply.browser.is_htmx:
        return reply.redirect(after.link)
    response = _show(reply, after, Moved([as_seen(table.lesson.game_at(step), parsed)]))
    response.headers["HX-Push-Url"] = after.link
    return response


@router.post("/learn/{game}/hint")
def lesson_hint(reply: Replying, learning: Learning, step: Number) -> Response:
    table = learning.table_at(step)
    return _show(reply, table, _hint(table))


@router.get("/learn/{game}/needs")
def needs_in_lesson(reply: Replying, learning: Learning, step: int, tapped: Tapped) -> Response:
    table = learning.table_at(step)
    return _show(reply, table, tapped.why_not(table.lesson.game_at(step).position))


@router.get("/learn/{game}/hint")
def back_to_lesson(reply: Replying, learning: Learning, step: int = 0) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return reply.redirect(learning.table_at(step).link)


def _hint(table: LessonTable) -> News:
    if not table.step:
        return Refused(DONE)
    return Hint(as_seen(table.lesson.game_at(table.view.step), table.step.move))


def _refuse(reply: Reply, table: LessonTable, refusal: Refusal) -> Response:
    return _show(reply, table, Refused(refusal), status_of(refusal))


def _show(reply: Reply, table: LessonTable, news: News = NO_NEWS, status: int = 200) -> Response:
    if reply.browser.is_htmx:
        return reply.page("lessons/reply.html", table=table, news=news)
    return reply.page("lessons/page.html", status, table=table, news=news)
