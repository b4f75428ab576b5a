"""The pages that the navigation leads to. The daily deal has its own."""

from fastapi import Response

from app.home import service
from app.lessons.courses import COURSES
from app.web.common import code_suggestion
from app.web.common.routing import Replying, Router, Visiting

router = Router()


@router.get("/")
def home_page(visitor: Visiting, reply: Replying) -> Response:
    home = service.home(visitor)
    suggests_code = code_suggestion.is_due(visitor, reply.browser, home.daily_streak)
    return reply.page("home/page.html", **vars(home), suggests_code=suggests_code)


@router.get("/learn")
def learn_page(visitor: Visiting, reply: Replying) -> Response:
    return reply.page("home/learn.html", courses=COURSES, last=service.game_to_review(visitor))


@router.get("/friends")
def friends_page(visitor: Visiting, reply: Replying) -> Response:
    challenges, own_clubs = service.friends(visitor)
    return reply.page("home/friends.html", challenges=challenges, own_clubs=own_clubs)


@router.get("/you")
def your_page(visitor: Visiting, reply: Replying) -> Response:
    is_host = reply.browser.is_host()
    unfinished_count = service.unfinished_count(visitor)
    return reply.page("home/you.html", unfinished_count=unfinished_count, is_host=is_host)
