"""Watching the computer play a daily deal or a challenge."""

from fastapi import Response

from app.challenges import service as challenges
from app.contests.computer import GameToWatch
from app.daily import service as daily
from app.engine.view import view
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Router, Visiting
from app.web.play.replays import frame_along

router = Router()


@router.get("/daily/{game}/{day}/computer")
def computer_in_daily(
    visitor: Visiting, reply: Replying, game: str, day: str, step: int = 0
) -> Response:
    deal, to_watch = daily.computers_game(visitor, game, day)
    return _show(reply, to_watch, step, board=reply.url.daily(deal.rules, deal.day))


@router.get("/challenge/{challenge_id}/computer")
def computer_in_challenge(
    visitor: Visiting, reply: Replying, challenge_id: str, step: int = 0
) -> Response:
    challenge, to_watch = challenges.computers_game(visitor, challenge_id)
    return _show(reply, to_watch, step, board=reply.url.challenge(challenge.link_id))


def _show(reply: Reply, to_watch: GameToWatch, step: int, board: str) -> Response:
    opening, game = to_watch
    frame = frame_along(opening, game.line, step)
    return reply.page(
        "contests/watching_reply.html" if reply.browser.is_htmx else "contests/watching.html",
        view=view(frame.game),
        played=frame.played,
        last_step=len(game.line),
        game=game,
        board=board,
    )
