"""Lessons, played on the table. The address holds the learner's place, so nothing is stored."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Response

from app.engine.actions import read_action
from app.engine.catalogue import read_rules
from app.engine.errors import Refusal
from app.engine.seen_stock import seen_stock
from app.lessons import courses
from app.lessons.lesson import DONE, Lesson, Step
from app.web.common.routing import Number, Replying, Router, Text
from app.web.play.news import Hint, Moved, Refused, Tapped, as_seen
from app.web.play.practice import PracticeTable, practice_view

router = Router()


@dataclass(frozen=True, kw_only=True)
class LessonTable(PracticeTable):
    lesson: Lesson
    number: int
    # The page that sent the learner here, and that leaving goes back to.
    came_from: str

    page_template, reply_template = "lessons/page.html", "lessons/reply.html"
    idle_keys = "AUYCENSL"

    @property
    def course(self) -> tuple[Lesson, ...]:
        return courses.COURSES[self.view.rules]

    @property
    def step(self) -> Step | None:
        """None once the lesson is done."""
        return next(iter(self.lesson.steps[self.view.step :]), None)

    @property
    def link(self) -> str:
        return self.link_to(self.number, self.view.step)

    @property
    def needs_link(self) -> str:
        return self.link_to(self.number, route="needs_in_lesson")

    def link_to(self, number: int, step: int = 0, route: str = "lesson_page") -> str:
        game = self.view.rules.name
        return self.url(route, game=game, lesson=number, step=step, came_from=self.came_from)


@dataclass(frozen=True)
class NamedLesson:
    """The lesson that an address names, as a dependency of the routes below it."""

    reply: Replying
    game: str
    lesson: int = 1
    came_from: str = ""

    def table_at(self, step: int) -> LessonTable:
        url = self.reply.url
        lesson = courses.find(read_rules(self.game), self.lesson, step)
        game = lesson.game_at(step)
        return LessonTable(
            url,
            practice_view(game),
            seen_stock=seen_stock(game) if lesson.shows_stock else None,
            lesson=lesson,
            number=self.lesson,
            came_from=url.if_within_site(self.came_from),
        )


Learning = Annotated[NamedLesson, Depends()]


@router.get("/learn/{game}")
def lesson_page(reply: Replying, learning: Learning, step: int = 0) -> Response:
    return learning.table_at(step).show(reply)


@router.post("/learn/{game}")
def lesson_move(reply: Replying, learning: Learning, step: Number, action: Text) -> Response:
    table = learning.table_at(step)
    try:
        parsed = read_action(action)
    except Refusal as refusal:
        return table.refuse(reply, refusal)
    reached = table.lesson.answer(step, parsed)
    if isinstance(reached, Refusal):
        return table.refuse(reply, reached)
    after = learning.table_at(reached)
    if not reply.browser.is_htmx:
        return reply.redirect(after.link)
    response = after.show(reply, Moved([as_seen(table.lesson.game_at(step), parsed)]))
    response.headers["HX-Push-Url"] = after.link
    return response


@router.post("/learn/{game}/hint")
def lesson_hint(reply: Replying, learning: Learning, step: Number) -> Response:
    table = learning.table_at(step)
    if not table.step:
        return table.show(reply, Refused(DONE))
    return table.show(reply, Hint(as_seen(table.lesson.game_at(step), table.step.move)))


@router.get("/learn/{game}/needs")
def needs_in_lesson(reply: Replying, learning: Learning, step: int, tapped: Tapped) -> Response:
    table = learning.table_at(step)
    return table.show(reply, tapped.why_not(table.lesson.game_at(step).position))


@router.get("/learn/{game}/hint")
def back_to_lesson(reply: Replying, learning: Learning, step: int = 0) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return reply.redirect(learning.table_at(step).link)
