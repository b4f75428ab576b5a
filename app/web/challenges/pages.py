"""Making a challenge, and its page and board."""

from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Form, Query, Response

from app.challenges import service
from app.challenges.boards import Size
from app.clubs.service import own_clubs
from app.deals.choices import Choices
from app.engine.catalogue import read_rules
from app.engine.errors import Unreadable
from app.errors import Closed
from app.people import names
from app.people.visitor import Visitor
from app.web.common.errors import status_of
from app.web.common.reply import Mistyped, Reply
from app.web.common.routing import Asking, Replying, Router, Serving, Text, Visiting, Yes
from app.web.play.table import require_cookie

router = Router()

_LAST_PAGE = 100_000


@router.get("/challenges")
def challenges_page(
    visitor: Visiting, reply: Replying, choices: Annotated[Choices, Query()]
) -> Response:
    return _list_page(visitor, reply, choices, page=1)


@router.get("/challenges/{page}")
def older_challenges_page(visitor: Visiting, reply: Replying, page: int) -> Response:
    return _list_page(visitor, reply, Choices(), min(max(page, 1), _LAST_PAGE))


@router.post("/challenges")
def challenge_on_fresh_deal(
    visitor: Visiting, asker: Asking, reply: Replying, choices: Annotated[Choices, Form()]
) -> Response:
    rules = read_rules(choices.game, choices.rules)
    level = choices.level_or(reply.browser.level_choice).level_in(rules)
    return _to_challenge(reply, service.on_fresh_deal(visitor, asker, rules, level))


@router.post("/game/{game_id}/challenge")
def challenge_from_game(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    game_id: str,
    name: Text = "",
    was_asked: Yes = False,
) -> Response:
    require_cookie(visitor)
    try:
        own_name = names.read_optional_name(name)
    except Unreadable as refusal:
        return _name_page(visitor, reply, game_id, Mistyped(name, refusal))
    if not was_asked and not own_name and service.is_due_a_name(visitor):
        return _name_page(visitor, reply, game_id)
    challenge = service.from_game(visitor, asker, game_id, own_name)
    return reply.redirect(reply.url.challenge(challenge.link_id))


@router.get("/challenge/{challenge_id}")
def challenge_page(
    visitor: Visiting, reply: Replying, services: Serving, challenge_id: str
) -> Response:
    return _challenge_page(visitor, reply, services.settings.timezone, challenge_id)


@router.post("/challenge/{challenge_id}")
def start_challenge(
    visitor: Visiting, reply: Replying, services: Serving, challenge_id: str, name: Text = ""
) -> Response:
    try:
        saved = service.start_or_resume(visitor, challenge_id, names.read_optional_name(name))
    except (Unreadable, Closed) as refusal:
        zone = services.settings.timezone
        return _challenge_page(visitor, reply, zone, challenge_id, Mistyped(name, refusal))
    return reply.redirect(reply.url.game(saved.record))


@router.get("/challenge/{challenge_id}/board")
def challenge_board(
    visitor: Visiting, reply: Replying, challenge_id: str, size: Size = Size.PAGE, has: str = ""
) -> Response:
    """An open board asks for itself, with the checksum of what it `has`."""
    scoreboard = service.scoreboard(visitor, challenge_id, size)
    if scoreboard.checksum == has:
        return Response(status_code=204)
    response = reply.page("challenges/board.html", scoreboard=scoreboard)
    response.headers["X-Robots-Tag"] = "noindex"
    return response


@router.post("/challenge/{challenge_id}/resign")
def give_up(visitor: Visiting, reply: Replying, challenge_id: str) -> Response:
    service.resign(visitor, challenge_id)
    return reply.redirect(reply.url.challenge(challenge_id))


@router.post("/challenge/{challenge_id}/rematch")
def rematch(visitor: Visiting, asker: Asking, reply: Replying, challenge_id: str) -> Response:
    return _to_challenge(reply, service.rematch(visitor, asker, challenge_id))


def _to_challenge(reply: Reply, made: service.Made) -> Response:
    return reply.redirect(reply.url.challenge(made.challenge.link_id) + made.shortfall)


def _list_page(visitor: Visitor, reply: Reply, choices: Choices, page: int) -> Response:
    listed, has_older = service.own_challenges(visitor, page)
    return reply.page(
        "challenges/list.html",
        rules=choices.chosen,
        chosen_level=choices.level_or(reply.browser.level_choice),
        listed=listed,
        page=page,
        has_older=has_older,
    )


def _name_page(
    visitor: Visitor, reply: Reply, game_id: str, mistyped: Mistyped | None = None
) -> Response:
    record, status = service.game_to_share(visitor, game_id), 422 if mistyped else 200
    return reply.page("challenges/name.html", status, record=record, mistyped=mistyped)


def _challenge_page(
    visitor: Visitor, reply: Reply, zone: ZoneInfo, link_id: str, mistyped: Mistyped | None = None
) -> Response:
    scoreboard = service.scoreboard(visitor, link_id)
    return reply.page(
        "challenges/page.html",
        status_of(mistyped.refusal) if mistyped else 200,
        scoreboard=scoreboard,
        closing=scoreboard.challenge.closing_in(zone),
        asks_name=service.is_due_a_name(visitor),
        own_clubs=own_clubs(visitor),
        mistyped=mistyped,
    )
