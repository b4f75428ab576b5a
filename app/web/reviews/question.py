"""The question that a review begins with: which move was better than the one that lost?"""

from dataclasses import dataclass, replace

from fastapi import Response

from app.engine.actions import read_action
from app.engine.errors import Illegal, Refusal, Unreadable
from app.engine.game import Game, act
from app.engine.view import Status, View, view
from app.play.games import Record, SavedGame
from app.reviews import tries
from app.reviews.report import Loss
from app.reviews.tries import Tried
from app.solver.analysis import Verdict
from app.solver.reasons.sentences import tell
from app.web.common.errors import status_of
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Number, Replying, Router, Text, Visiting
from app.web.play.news import NO_NEWS, News, Refused, Tapped, as_seen, moved
from app.web.play.table import PracticeTable, require_cookie, with_seen_stock

router = Router(prefix="/review")


@dataclass(frozen=True, kw_only=True)
class QuestionTable(PracticeTable):
    """The position before the losing move. Its step is 1 once a better move has been made."""

    reviewed: Record

    @property
    def link(self) -> str:
        return self.url.game(self.reviewed, "review_page")

    @property
    def move_link(self) -> str:
        return self.url("try_move", game_id=self.reviewed.id, game_step=self.reviewed.step)

    @property
    def needs_link(self) -> str:
        return self.url.game(self.reviewed, "needs_in_review")

    @property
    def idle_keys(self) -> str:
        return "AUYCENS"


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
        return _refuse(reply, saved, loss, refusal)
    return show_question(reply, saved, loss, tried)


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
    return show_question(reply, saved, loss, news=tapped.why_not(loss.mistake.before))


def show_question(
    reply: Reply,
    saved: SavedGame,
    loss: Loss,
    tried: Tried | None = None,
    news: News = NO_NEWS,
    status: int = 200,
) -> Response:
    """A right move stays on the table. Any other is taken back, for the next try."""
    game = start = tries.before_the_loss(saved, loss)
    seen = view_after(start, loss)
    if tried and tried.verdict is Verdict.WINNABLE:
        game = act(start, tried.action)
        news = moved(start, tried.action, game)
        seen = replace(view_after(game, loss), legal=[], placements=[], obvious=[])
    table = QuestionTable(reply.url, seen, reviewed=saved.record)
    told = tell(tried.reason, game.seen) if tried and tried.verdict is Verdict.LOST else None
    return reply.page(
        "reviews/question_reply.html" if reply.browser.is_htmx else "reviews/question.html",
        200 if reply.browser.is_htmx else status,
        table=with_seen_stock(reply, table, game),
        news=news,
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


def _refuse(reply: Reply, saved: SavedGame, loss: Loss, refusal: Refusal) -> Response:
    return show_question(reply, saved, loss, news=Refused(refusal), status=status_of(refusal))


def view_after(game: Game, loss: Loss) -> View:
    """The table offers to make no move itself, and counts the moves on from the game's."""
    return replace(
        view(game),
        status=Status.PLAYING,
        moves=loss.number - 1 + game.moves,
        can_finish=False,
        can_collect=False,
    )
