"""The question that a review begins with, which move was better, and the line that answers it."""

from dataclasses import dataclass, replace

from fastapi import Response

from app.engine.actions import DRAW, read_action
from app.engine.cards import Card
from app.engine.errors import Illegal, Unreadable
from app.engine.game import Game, act
from app.engine.piles import Pile
from app.engine.seen_stock import seen_stock
from app.engine.view import View
from app.play.games import Record, SavedGame
from app.reviews import tries
from app.reviews.report import Loss
from app.reviews.tries import Tried
from app.solver.analysis import Verdict
from app.solver.reasons.sentences import Told, tell
from app.solver.stretches import actions_of, moves_in
from app.web.common import cookies
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Number, Replying, Router, Text, Visiting
from app.web.play.news import Seen, Tapped, as_seen, moved
from app.web.play.practice import PracticeTable, practice_view
from app.web.play.table import require_cookie

router = Router(prefix="/game/{game_id}/review")


@dataclass(frozen=True, kw_only=True)
class QuestionTable(PracticeTable):
    """The position before the losing move. Its step is 1 once a better move has been made."""

    reviewed: Record
    loss: Loss
    blamed: Seen
    tried: Tried | None
    # Why that try loses, and the piles of the cards that it names but that are out of sight.
    told: Told | None
    buried: dict[Card, Pile]

    page_template, reply_template = "reviews/question.html", "reviews/question_reply.html"
    idle_keys = "AUYCENS"

    @property
    def link(self) -> str:
        return self.url.game(self.reviewed, "review_page")

    @property
    def move_link(self) -> str:
        return self.url("try_move", game_id=self.reviewed.id, game_step=self.reviewed.step)

    @property
    def needs_link(self) -> str:
        return self.url.game(self.reviewed, "needs_in_review")


@router.post("/try")
def try_move(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    game_id: str,
    game_step: int,
    action: Text,
    step: Number = 0,
) -> Response:
    require_cookie(visitor)
    saved, loss = tries.reviewed_loss(visitor, game_id, game_step)
    if step:
        return _already_answered(reply, saved)
    try:
        tried = tries.judge(visitor, asker, saved, loss, read_action(action))
    except (Illegal, Unreadable) as refusal:
        return table_of(reply, saved, loss).refuse(reply, refusal)
    table = table_of(reply, saved, loss, tried)
    if tried.verdict is not Verdict.WINNABLE:
        return table.show(reply)
    start = tries.before_the_loss(saved, loss)
    return table.show(reply, moved(start, tried.action, act(start, tried.action)))


@router.get("/try")
def back_to_review(reply: Replying, game_id: str) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return reply.redirect(reply.url("review_page", game_id=game_id))


@router.get("/needs")
def needs_in_review(
    visitor: Visiting, reply: Replying, game_id: str, tapped: Tapped, step: int = 0
) -> Response:
    saved, loss = tries.reviewed_loss(visitor, game_id)
    if step:
        return _already_answered(reply, saved)
    return table_of(reply, saved, loss).show(reply, tapped.why_not(loss.mistake.before))


@router.get("/better")
def better_line_page(
    visitor: Visiting, reply: Replying, game_id: str, step: int | None = None
) -> Response:
    """The reason, and the better line as far as it shows. With no step, it plays by itself."""
    saved, loss = tries.reviewed_loss(visitor, game_id)
    steps = actions_of(loss.mistake.shown)
    made = steps[: max(step or 0, 0)]
    before = game = start = tries.before_the_loss(saved, loss)
    for action in made:
        before, game = game, act(game, action)
    told = tell(loss.mistake.reason, game.seen)
    return reply.page(
        "reviews/better_reply.html" if reply.browser.is_htmx else "reviews/better.html",
        view=_view(game, loss),
        played=as_seen(before, made[-1]) if made else None,
        draws=moves_in(made[-1]).count(DRAW) if made else 0,
        last_step=len(steps),
        record=saved.record,
        loss=loss,
        blamed=as_seen(start, loss.mistake.move),
        told=told,
        buried=told.buried_in(game.position),
        plays_by_itself=step is None,
    )


def table_of(
    reply: Reply, saved: SavedGame, loss: Loss, tried: Tried | None = None
) -> QuestionTable:
    """A right move stays on the table. Any other is taken back, for the next try."""
    game = start = tries.before_the_loss(saved, loss)
    if tried and tried.verdict is Verdict.WINNABLE:
        game = act(start, tried.action)
    told = tell(tried.reason, game.seen) if tried and tried.verdict is Verdict.LOST else None
    return QuestionTable(
        reply.url,
        _view(game, loss, is_answered=game is not start),
        seen_stock=seen_stock(game) if reply.browser.jar.get(cookies.SEEN_STOCK) else None,
        reviewed=saved.record,
        loss=loss,
        blamed=as_seen(start, loss.mistake.move),
        tried=tried,
        told=told,
        buried=told.buried_in(game.position) if told else {},
    )


def _already_answered(reply: Reply, saved: SavedGame) -> Response:
    """A tap that follows the right move in haste leaves that answer standing."""
    if reply.browser.is_htmx:
        return reply.page("reviews/no_news.html")
    return reply.redirect(reply.url.game(saved.record, "better_line_page"))


def _view(game: Game, loss: Loss, *, is_answered: bool = False) -> View:
    """It counts the moves on from the reviewed game's."""
    seen = practice_view(game, is_answered=is_answered)
    return replace(seen, moves=loss.number - 1 + game.moves)
