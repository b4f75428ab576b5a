"""A puzzle as a table, and answering with it."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, Response

from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.engine.seen_stock import seen_stock
from app.engine.view import Status, view
from app.puzzles import service
from app.puzzles.solving import Solving
from app.solver.puzzles.puzzle import HARDEST, Puzzle
from app.solver.reasons.reason import Kind
from app.solver.reasons.sentences import KIND_NAMES, Sentence, Told
from app.web.common.errors import status_of
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Visiting
from app.web.play.news import NO_NEWS, News, Refused
from app.web.play.table import PracticeTable


@dataclass(frozen=True, kw_only=True)
class PuzzleTable(PracticeTable):
    solving: Solving
    # The kind that the player is practising, which the next puzzle has too.
    kind: Kind | None
    is_own_mistake: bool
    # Why the move that was just tried loses.
    missed: Told | None = None
    # Whether a hint has just taken moves back.
    went_back: bool = False

    hardest = HARDEST

    @property
    def puzzle(self) -> Puzzle:
        return self.solving.stored.puzzle

    @property
    def kind_name(self) -> Sentence | None:
        return KIND_NAMES[self.kind] if self.kind is self.puzzle.reason.kind else None

    @property
    def named_tiles(self) -> list[str]:
        """The ids that the reason's cards have in the seen stock, if they are there."""
        cards = self.missed.cards if self.missed else ()
        return [f"seen-{self.solving.game.places[card]}" for card in cards]

    @property
    def other_games(self) -> list[Rules]:
        return [rules for rules in MAIN_GAMES if rules.name != self.puzzle.game]

    @property
    def link(self) -> str:
        return self.link_to("puzzle_page")

    @property
    def needs_link(self) -> str:
        return self.link_to("needs_in_puzzle")

    @property
    def public_link(self) -> str:
        return self.url("puzzle_page", game=self.puzzle.game, puzzle_id=self.solving.stored.id)

    @property
    def is_stored(self) -> bool:
        """The first try's result is."""
        return True

    @property
    def idle_keys(self) -> str:
        return "AYCENL"

    def link_to(self, route: str) -> str:
        game, puzzle_id, line = self.puzzle.game, self.solving.stored.id, self.solving.written
        return self.url(route, game=game, puzzle_id=puzzle_id, line=line, kind=self.kind)


def table_of(reply: Reply, solving: Solving, kind: Kind | None) -> PuzzleTable:
    game, owner, viewer = solving.game, solving.stored.owner, reply.to.known_as
    # The player makes every move, so the table must not offer to make any.
    seen = replace(view(game), can_finish=False, can_collect=False, status=Status.PLAYING)
    if solving.is_solved:
        seen = replace(seen, legal=[], placements=[], obvious=[], can_undo=False)
    return PuzzleTable(
        reply.url,
        seen,
        seen_stock=seen_stock(game),
        solving=solving,
        kind=kind,
        is_own_mistake=viewer is not None and viewer.id == owner,
    )


def show(reply: Reply, table: PuzzleTable, news: News = NO_NEWS) -> Response:
    """To htmx a refusal is a 200, as at any table."""
    if reply.browser.is_htmx:
        response = reply.page("puzzles/reply.html", table=table, news=news)
        response.headers["HX-Replace-Url"] = table.link
        return response
    status = status_of(news.refusal) if isinstance(news, Refused) else 200
    return reply.page("puzzles/page.html", status, table=table, news=news)


def _resumed(
    visitor: Visiting, asker: Asking, game: str, puzzle_id: str, line: str = ""
) -> Solving:
    return service.resume(visitor, asker, game, puzzle_id, line)


# The puzzle that an address names, after the moves in it.
Resumed = Annotated[Solving, Depends(_resumed)]
