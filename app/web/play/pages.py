"""A player's game, and its moves."""

from fastapi import Request, Response
from pydantic import BaseModel

from app.engine.errors import Illegal, Unreadable
from app.errors import GameTooLong, Stale
from app.play import games, service
from app.web.common.routing import BareRoute, Replying, Router, Visiting, reply_to
from app.web.common.services import services_of
from app.web.common.validation import read_fields
from app.web.play.news import NO_NEWS, Tapped
from app.web.play.table import require_cookie, show_game, show_played, show_refusal

router = Router(prefix="/game/{game_id}")
moves = Router(prefix=router.prefix, route_class=BareRoute)


class _ActionForm(BaseModel):
    step: int
    action: str


@moves.post("/actions")
def take_action(request: Request) -> Response:
    """The busiest route fetches what it needs. To declare it would cost about a tenth more."""
    reply, solver = reply_to(request), services_of(request).solver
    visitor, game_id = reply.to, request.path_params["game_id"]
    sent = read_fields(_ActionForm, reply.browser.form)
    require_cookie(visitor)
    try:
        played = service.take_action(visitor, solver, game_id, sent.step, sent.action)
    except (Unreadable, Illegal, Stale, GameTooLong) as refusal:
        return show_refusal(reply, service.own_game(visitor, game_id), refusal)
    return show_played(reply, played)


@router.get("")
def game_page(visitor: Visiting, reply: Replying, game_id: str) -> Response:
    """Anyone but its player is sent to the same cards, if those are public."""
    record, saved = service.find(visitor, game_id)
    if saved:
        return show_game(reply, saved)
    # One of our own forms has just begun this game, and redirected the visitor to it.
    if record.step <= 1 and reply.browser.came_from:
        require_cookie(visitor)
    # Only those who were sent a challenge's link may have it.
    if record.challenge or not (public := reply.url.public(record)):
        raise games.no_such_game()
    return reply.redirect(public)


@router.get("/table")
def catch_up(visitor: Visiting, reply: Replying, game_id: str, step: int | None = None) -> Response:
    """For a page that has been away: the whole table, unless the game is still at its step."""
    require_cookie(visitor)
    saved = service.own_game(visitor, game_id)
    return Response(status_code=204) if saved.record.step == step else show_game(reply, saved)


@router.get("/needs")
def needs_in_game(
    visitor: Visiting, reply: Replying, game_id: str, step: int, tapped: Tapped
) -> Response:
    """Why a card cannot move. A table that has fallen behind catches up instead."""
    require_cookie(visitor)
    saved = service.own_game(visitor, game_id)
    news = tapped.why_not(saved.game.position) if saved.record.step == step else NO_NEWS
    return show_game(reply, saved, news)


@router.get("/actions")
def back_to_game(visitor: Visiting, reply: Replying, game_id: str) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    record, _ = service.find(visitor, game_id)
    return reply.redirect(reply.url.game(record))
