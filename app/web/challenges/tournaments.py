"""Making a tournament, and its view for a big screen."""

from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Form, Query, Response

from app.challenges import service, tournaments
from app.challenges.boards import Size
from app.clock import to_datetime
from app.clubs import service as clubs
from app.deals.choices import Choices
from app.engine.errors import Refusal, Unreadable
from app.people.visitor import Visitor
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Replying, Router, Serving, Visiting

router = Router()


class TournamentForm(Choices):
    # The id of a club to post it to.
    club: str = ""
    title: str = ""
    day: str = ""
    time: str = ""
    # A script adds the moment that the day and time mean on the maker's device.
    closes_at: str = ""


@router.get("/tournament")
def tournament_form(
    visitor: Visiting, reply: Replying, services: Serving, form: Annotated[TournamentForm, Query()]
) -> Response:
    return _form_page(visitor, reply, services.settings.timezone, form, {})


@router.post("/tournament")
def make_tournament(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    services: Serving,
    form: Annotated[TournamentForm, Form()],
) -> Response:
    zone, field = services.settings.timezone, "title"
    try:
        title = tournaments.read_title(form.title)
        field, typed = "closes_at", form.closes_at or f"{form.day}T{form.time}"
        terms = tournaments.Terms(title, tournaments.read_closing_time(typed, visitor.now, zone))
    except Unreadable as refusal:
        return _form_page(visitor, reply, zone, form, {field: refusal})
    rules = form.chosen
    level = form.level_or(reply.browser.level_choice).level_in(rules)
    if form.club:
        made = clubs.post_fresh_challenge(visitor, asker, form.club, rules, level, terms)
    else:
        made = service.on_fresh_deal(visitor, asker, rules, level, terms)
    return reply.redirect(reply.url.challenge(made.challenge.link_id) + made.shortfall)


@router.get("/challenge/{challenge_id}/screen")
def big_screen(
    visitor: Visiting, reply: Replying, services: Serving, challenge_id: str
) -> Response:
    scoreboard = service.scoreboard(visitor, challenge_id, Size.SCREEN)
    closing = scoreboard.challenge.closing_in(services.settings.timezone)
    return reply.page("challenges/screen.html", scoreboard=scoreboard, closing=closing)


def _form_page(
    visitor: Visitor,
    reply: Reply,
    zone: ZoneInfo,
    form: TournamentForm,
    refusals: dict[str, Refusal],
) -> Response:
    return reply.page(
        "challenges/tournament_form.html",
        422 if refusals else 200,
        form=form,
        rules=form.chosen,
        chosen_level=form.level_or(reply.browser.level_choice),
        club=clubs.find(visitor, form.club) if form.club else None,
        site_time=to_datetime(visitor.now, zone),
        longest_title=tournaments.MAX_TITLE_LENGTH,
        refusals=refusals,
    )
