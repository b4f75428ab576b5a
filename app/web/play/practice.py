"""The table of a lesson, a puzzle or a review's question. It is nobody's game."""

from dataclasses import replace
from typing import ClassVar

from fastapi import Response

from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.view import Status, View, view
from app.web.common.errors import status_of
from app.web.common.reply import Reply
from app.web.play.news import NO_NEWS, News, Refused
from app.web.play.table import Table


class PracticeTable(Table):
    # Of the whole page, and of the parts that htmx replaces.
    page_template: ClassVar[str]
    reply_template: ClassVar[str]

    is_stored = False
    may_ask = False
    needs_introduction = False

    @property
    def move_link(self) -> str:
        return self.link

    @property
    def public_link(self) -> str | None:
        return None

    def show(self, reply: Reply, news: News = NO_NEWS, status: int = 200) -> Response:
        """To htmx a refusal is a 200, as at any table."""
        if reply.browser.is_htmx:
            return reply.page(self.reply_template, table=self, news=news)
        return reply.page(self.page_template, status, table=self, news=news)

    def refuse(self, reply: Reply, refusal: Refusal) -> Response:
        return self.show(reply, Refused(refusal), status_of(refusal))


def practice_view(game: Game, *, is_answered: bool = False) -> View:
    """The player makes every move, so the table offers to make none. An answered one takes none."""
    seen = replace(view(game), status=Status.PLAYING, can_finish=False, can_collect=False)
    return replace(seen, legal=[], placements=[], obvious=[]) if is_answered else seen
