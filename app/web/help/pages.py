"""The questions that a player can put to the solver from the table."""

from typing import Annotated, Literal

from fastapi import Form, Response

from app.engine.errors import Illegal
from app.errors import GameTooLong, Sealed, Stale
from app.help import coach, hints, rewinding, solutions
from app.help.coach import Word
from app.help.plans import plan_of
from app.play import games, logbook
from app.play import service as playing
from app.play.games import SavedGame
from app.reviews import reviews
from app.solver.analysis import Verdict
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.play.deal_links import LinkedDeal
from app.web.play.news import Bases, Hint, Judged, News, Rewound, Unsolved, as_seen
from app.web.play.table import require_cookie, show_game, show_refusal

router = Router()

OpeningQuestion = Literal["hint", "verdict", "rewind", "solution"]
Question = Literal[OpeningQuestion, "bases", "review", "coach"]

# The page asks again if that is not enough.
_SECONDS_TO_WAIT_FOR_THE_COACH = 0.3


@router.post("/game/{game_id}/help")
def help_with_game(
    visit: Visiting,
    game_id: str,
    step: Annotated[int, Form()],
    question: Annotated[Question, Form()],
) -> Response:
    require_cookie(visit)
    return _answer(visit, playing.own_game(visit, game_id), step, question)


@router.post("/deal/{game}/{seed}/help")
def help_with_deal(
    visit: Visiting, linked: LinkedDeal, question: Annotated[OpeningQuestion, Form()]
) -> Response:
    """Help is put on a game's record, so asking for it starts the game."""
    saved = playing.begin_deal(visit.visitor, linked)
    return _answer(visit, saved, 0, question)


@router.get("/deal/{game}/{seed}/help")
def back_to_deal(visit: Visiting, linked: LinkedDeal) -> Response:
    return visit.redirect(visit.url.deal(linked.rules, linked.seed))


def _answer(visit: Visit, saved: SavedGame, step: int, question: Question) -> Response:
    if question == "coach":
        return _coach(visit, saved, step)
    try:
        if question == "rewind":
            return _rewind(visit, saved, step)
        if question == "review":
            reviews.request(visit.visitor, visit.asker, saved)
            return visit.redirect(visit.url.game(saved.record, "review_page"))
        if question == "solution":
            return _solution(visit, saved)
        logbook.require_step(saved.record, step)
        return show_game(visit.reply, saved, _news(visit, saved, question))
    except (Illegal, Stale, Sealed, GameTooLong) as refusal:
        with visit.db.read() as tx:
            saved = games.reload(tx, saved.record, visit.now)
        return show_refusal(visit.reply, saved, refusal)


def _news(visit: Visit, saved: SavedGame, question: Question) -> News:
    if question == "bases":
        return Bases(hints.base_choices(visit.visitor, visit.asker, saved))
    if question == "verdict":
        return Judged(hints.analyse(visit.visitor, visit.asker, saved).verdict)
    advice, game = hints.advise(visit.visitor, visit.asker, saved), saved.game
    if not advice.line:
        return Judged(advice.verdict)
    trap = as_seen(game, advice.trap) if advice.trap else None
    return Hint(as_seen(game, advice.line[0]), plan_of(game, advice.line), trap)


def _solution(visit: Visit, saved: SavedGame) -> Response:
    verdict = solutions.prepare(visit.visitor, visit.asker, saved)
    if verdict is Verdict.WINNABLE:
        return visit.redirect(visit.url.game(saved.record, "solution_page"))
    return show_game(visit.reply, saved, Unsolved(verdict))


def _coach(visit: Visit, saved: SavedGame, step: int) -> Response:
    logbook.require_step(saved.record, step)
    asker = visit.coach.at_most(_SECONDS_TO_WAIT_FOR_THE_COACH)
    word = coach.word_on(visit.visitor, asker, saved)
    if word is Word.NOT_YET:
        return Response(status_code=202, headers={"Retry-After": "1"})
    response = visit.page("help/coach.html", word=word)
    response.headers["Kabale-Coach"] = word
    return response


def _rewind(visit: Visit, saved: SavedGame, step: int) -> Response:
    rewind = rewinding.rewind(visit.visitor, visit.asker, saved, step)
    move = as_seen(rewind.saved.game, rewind.move) if rewind.move else None
    news = Rewound(rewind.verdict, move, rewind.move_lost)
    return show_game(visit.reply, rewind.saved, news)
