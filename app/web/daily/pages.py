"""The daily deal with its leaderboard, its archive, and the monthly standings."""

from datetime import date

from fastapi import Response

from app.clubs.service import own_clubs
from app.contests.attempts import TooLate
from app.daily import service
from app.engine.errors import Refusal
from app.people.visitor import Visitor
from app.web.common import code_suggestion
from app.web.common.boards import Audience, ChosenAudience
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Router, Visiting

router = Router()


@router.get("/daily/{game}/archive")
def archive_page(visitor: Visiting, reply: Replying, game: str, until: date = date.max) -> Response:
    return reply.page("daily/archive.html", **vars(service.archive(visitor, game, until)))


@router.get("/daily/{game}", name="todays_page")
@router.get("/daily/{game}/{day}")
def days_page(
    visitor: Visiting, reply: Replying, audience: ChosenAudience, game: str, day: str | None = None
) -> Response:
    return _days_page(visitor, reply, audience, game, day)


@router.post("/daily/{game}", name="start_today")
@router.post("/daily/{game}/{day}")
def start_day(visitor: Visiting, reply: Replying, game: str, day: str | None = None) -> Response:
    try:
        return reply.redirect(reply.url.game(service.start_or_resume(visitor, game, day).record))
    except TooLate as refusal:
        # Start was pressed on a page from before midnight.
        return _days_page(visitor, reply, Audience(None), game, None, refusal)


@router.get("/standings/{game}", name="standings_page")
@router.get("/standings/{game}/{month}")
def months_page(
    visitor: Visiting,
    reply: Replying,
    audience: ChosenAudience,
    game: str,
    month: str | None = None,
) -> Response:
    found, standings = service.month(visitor, game, month, audience.among)
    return reply.page(
        "daily/standings.html",
        month=found,
        standings=standings,
        club=audience.club,
        own_clubs=own_clubs(visitor),
    )


def _days_page(
    visitor: Visitor,
    reply: Reply,
    audience: Audience,
    game: str,
    day: str | None,
    refusal: Refusal | None = None,
) -> Response:
    found = service.day(visitor, game, day, audience.among)
    return reply.page(
        "daily/page.html",
        404 if refusal else 200,
        **vars(found),
        changes_at=found.changes_after(visitor.now),
        suggests_code=code_suggestion.is_due(visitor, reply.browser, found.streak.current),
        club=audience.club,
        own_clubs=own_clubs(visitor),
        refusal=refusal,
    )
