"""The questions that a player can put to the solver from the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal

from fastapi import Response

from app.engine.errors import Illegal
from app.engine.view import view
from app.errors import GameTooLong, Sealed, Stale
from app.help import coach, service
from app.help.hints import ToldPlan
from app.help.rewind import rewind
from app.play.service import begin_deal, find, own_game
from app.solver.analysis import Verdict
from app.web.common.routing import Asking, Coaching, Number, Replying, Router, Visiting
from app.web.play.deal_links import LinkedDeal
from app.web.play.news import Bases, Hint, Judged, Rewound, Unsolved, as_seen
from app.web.play.replays import frame_along
from app.web.play.table import require_cookie, show_game, show_refusal

router = Router()


@dataclass(frozen=True, kw_only=True)
class Planned(Hint):
    """Its move is the plan's first."""

    plan: ToldPlan


def _at_the_table(route: Callable[..., Response]) -> Callable[..., Response]:
    """A refusal comes with the whole table, so that one which was out of date catches up."""

    @wraps(route)
    def answer(visitor: Visiting, reply: Replying, game_id: str, **rest: Any) -> Response:
        require_cookie(visitor)
        try:
            return route(visitor=visitor, reply=reply, game_id=game_id, **rest)
        except (Illegal, Stale, Sealed, GameTooLong) as refusal:
            return show_refusal(reply, own_game(visitor, game_id), refusal)

    return answer


@router.post("/game/{game_id}/hint")
@_at_the_table
def ask_hint(
    visitor: Visiting, asker: Asking, reply: Replying, game_id: str, step: Number
) -> Response:
    saved, verdict, plan = service.hint(visitor, asker, game_id, step, warns=True)
    if not plan:
        return show_game(reply, saved, Judged(verdict))
    return show_game(reply, saved, Planned(as_seen(saved.game, plan.stretch.line[0]), plan=plan))


@router.post("/game/{game_id}/verdict")
@_at_the_table
def ask_verdict(
    visitor: Visiting, asker: Asking, reply: Replying, game_id: str, step: Number
) -> Response:
    saved, verdict = service.verdict(visitor, asker, game_id, step)
    return show_game(reply, saved, Judged(verdict))


@router.post("/game/{game_id}/rewind")
@_at_the_table
def ask_rewind(
    visitor: Visiting, asker: Asking, reply: Replying, game_id: str, step: Number
) -> Response:
    found = rewind(visitor, asker, game_id, step)
    move = as_seen(found.saved.game, found.move) if found.move else None
    return show_game(reply, found.saved, Rewound(found.verdict, move, found.move_lost))


@router.post("/game/{game_id}/bases")
@_at_the_table
def ask_bases(
    visitor: Visiting, asker: Asking, reply: Replying, game_id: str, step: Number
) -> Response:
    saved, verdicts = service.bases(visitor, asker, game_id, step)
    return show_game(reply, saved, Bases(verdicts))


@router.post("/game/{game_id}/solution")
@_at_the_table
def ask_solution(visitor: Visiting, asker: Asking, reply: Replying, game_id: str) -> Response:
    saved, verdict = service.solve(visitor, asker, game_id)
    if verdict is Verdict.WINNABLE:
        return reply.redirect(reply.url.game(saved.record, "solution_page"))
    return show_game(reply, saved, Unsolved(verdict))


@router.get("/game/{game_id}/solution")
def solution_page(visitor: Visiting, reply: Replying, game_id: str, step: int = 0) -> Response:
    saved, line = service.solution(visitor, game_id)
    if line is None:
        return reply.redirect(reply.url.game(saved.record))
    frame = frame_along(saved.game.opening, line, step)
    return reply.page(
        "play/replay/reply.html" if reply.browser.is_htmx else "help/solution.html",
        view=view(frame.game),
        played=frame.played,
        record=saved.record,
        last_step=len(line),
    )


@router.post("/game/{game_id}/coach")
def ask_coach(
    visitor: Visiting,
    asker: Coaching,
    reply: Replying,
    game_id: str,
    step: Number,
    tries: Number = 0,
) -> Response:
    word = coach.word(visitor, asker, game_id, step)
    status = 202 if word is coach.Word.NOT_YET else 200
    return reply.page("help/coach.html", status, word=word, game_id=game_id, step=step, tries=tries)


@router.post("/game/{game_id}/par")
def find_par(visitor: Visiting, asker: Asking, reply: Replying, game_id: str) -> Response:
    require_cookie(visitor)
    saved = service.find_par(visitor, asker, game_id)
    return reply.page("help/par.html", record=saved.record, length=len(saved.game.line()))


@router.post("/deal/{game}/{seed}/help/{question}")
def ask_about_deal(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    linked: LinkedDeal,
    question: Literal["hint", "verdict", "rewind", "solution"],
) -> Response:
    """Help is put on a game's record, so asking for it starts the game."""
    game_id = begin_deal(visitor, linked).record.id
    if question == "solution":
        return ask_solution(visitor, reply, game_id, asker=asker)
    route = {"hint": ask_hint, "verdict": ask_verdict, "rewind": ask_rewind}[question]
    return route(visitor, reply, game_id, asker=asker, step=0)


# Without JavaScript, the address of a question can be left in the address bar.
@router.get("/game/{game_id}/hint")
@router.get("/game/{game_id}/verdict")
@router.get("/game/{game_id}/rewind")
@router.get("/game/{game_id}/bases")
def back_from_question(visitor: Visiting, reply: Replying, game_id: str) -> Response:
    record, _ = find(visitor, game_id)
    return reply.redirect(reply.url.game(record))


@router.get("/deal/{game}/{seed}/help/{question}")
def back_to_deal(reply: Replying, linked: LinkedDeal) -> Response:
    return reply.redirect(reply.url.deal(linked.rules, linked.seed))
