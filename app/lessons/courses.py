"""Which lessons each game has, in the order that they are taken."""

from app.engine.rules import Rules
from app.errors import NotFound
from app.lessons import danish_canfield, glenwood
from app.lessons.lesson import Lesson

COURSES = {
    lessons[0].opening.rules: lessons for lessons in (danish_canfield.LESSONS, glenwood.LESSONS)
}


def find(rules: Rules, number: int, step: int) -> Lesson:
    """Lessons count from 1. A step is the number of right moves made in one."""
    if not (course := COURSES.get(rules)):
        raise NotFound("%(game)s has no lessons.", game=rules.title)
    if not 1 <= number <= len(course):
        raise NotFound("The lessons go from 1 to %(last)s.", last=len(course))
    lesson = course[number - 1]
    if not 0 <= step <= len(lesson.steps):
        raise NotFound("This lesson’s steps go from 0 to %(last)s.", last=len(lesson.steps))
    return lesson
