"""A lesson as a table. Its address holds the learner's place, so nothing is stored."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends

from app.engine.catalogue import read_rules
from app.engine.seen_stock import seen_stock
from app.engine.view import view
from app.lessons import courses
from app.lessons.lesson import Lesson, Step
from app.web.common.routing import Replying
from app.web.play.table import PracticeTable


@dataclass(frozen=True, kw_only=True)
class LessonTable(PracticeTable):
    lesson: Lesson
    number: int
    # The page that sent the learner here, and that leaving goes back to.
    came_from: str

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

    @property
    def idle_keys(self) -> str:
        return "AUYCENSL"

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
        # The learner makes every move, so the table must not offer to make any.
        seen = replace(view(game), can_finish=False, can_collect=False)
        return LessonTable(
            url,
            seen,
            seen_stock=seen_stock(game) if lesson.shows_stock else None,
            lesson=lesson,
            number=self.lesson,
            came_from=url.if_within_site(self.came_from),
        )


Learning = Annotated[NamedLesson, Depends()]
