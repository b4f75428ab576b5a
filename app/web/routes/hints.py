"""The questions that a player can put to the solver from the table."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.engine.errors import Illegal
from app.errors import GameTooLong, Sealed, Stale
from app.play import games, logbook
from app.play.games import SavedGame
from app.play.help import hints, rewinding
from app.web import playing
from app.web.table import shown
from app.web.table.cookie_check import require_cookie
from app.web.table.linked_deal import LinkedDeal
from app.web.table.news import Bases, Hint, Judged, Rewound
from app.web.visit import Visit, Visiting

router = APIRouter()

OpeningQuestion = Literal["hint", "verdict", "rewind"]
Question = Literal[OpeningQuestion, "bases"]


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
    with visit.db.write() as tx:
        saved = linked.begin(tx, visit, first=None)
    return _answer(visit, saved, 0, question)


@router.get("/deal/{game}/{seed}/help")
def back_to_deal(visit: Visiting, linked: LinkedDeal) -> Response:
    return visit.redirect(visit.url.deal(linked.rules, linked.seed))


def _answer(visit: Visit, saved: SavedGame, step: int, question: Question) -> Response:
    try:
        if question == "rewind":
            return _rewind(visit, saved, step)
        logbook.require_step(saved.record, step)
        if question == "bases":
            verdicts = hints.base_choices(visit.asker, saved)
            return shown.show(visit, shown.of_game(visit, saved), Bases(verdicts))
        analysis = hints.analyse(visit.asker, saved)
    except (Illegal, Stale, Sealed, GameTooLong) as refusal:
        with visit.db.read() as tx:
            saved = games.load(tx, saved.record.id, saved.record.player_id, visit.now)
        return shown.show_refusal(visit, shown.of_game(visit, saved), refusal)
    table = shown.of_game(visit, saved)
    if question == "hint" and analysis.line:
        return shown.show(visit, table, Hint(shown.as_seen(saved.game, analysis.line[0])))
    return shown.show(visit, table, Judged(analysis.verdict))


def _rewind(visit: Visit, saved: SavedGame, step: int) -> Response:
    rewind = rewinding.rewind(visit.asker, saved, step)
    move = shown.as_seen(rewind.saved.game, rewind.move) if rewind.move else None
    news = Rewound(rewind.verdict, move, rewind.move_lost)
    return shown.show(visit, shown.of_game(visit, rewind.saved), news)
