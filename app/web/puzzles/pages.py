"""Puzzles, played on the table."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, Response

from app.engine.actions import read_action
from app.engine.catalogue import MAIN_GAMES
from app.engine.errors import Illegal, Unreadable
from app.engine.rules import Rules
from app.engine.seen_stock import seen_stock
from app.puzzles import service
from app.puzzles.solving import Solving
from app.solver.puzzles.judge import Ruling
from app.solver.puzzles.puzzle import HARDEST, Puzzle
from app.solver.reasons.reason import Kind
from app.solver.reasons.sentences import KIND_NAMES, Sentence, Told, tell
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Replying, Router, Text, Visiting
from app.web.play.news import NO_NEWS, Hint, News, Tapped, as_seen, moved
from app.web.play.practice import PracticeTable, practice_view

router = Router(prefix="/puzzles")

UNDECIDED = Illegal("The computer could not tell whether that move wins, so it is taken back.")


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

    page_template, reply_template = "puzzles/page.html", "puzzles/reply.html"
    idle_keys = "AYCENL"
    # The first try's result is.
    is_stored = True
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

    def link_to(self, route: str) -> str:
        game, puzzle_id, line = self.puzzle.game, self.solving.stored.id, self.solving.written
        return self.url(route, game=game, puzzle_id=puzzle_id, line=line, kind=self.kind)

    def show(self, reply: Reply, news: News = NO_NEWS, status: int = 200) -> Response:
        response = super().show(reply, news, status)
        if reply.browser.is_htmx:
            response.headers["HX-Replace-Url"] = self.link
        return response


def _table(reply: Reply, solving: Solving, kind: Kind | None) -> PuzzleTable:
    game, viewer = solving.game, reply.to.known_as
    seen = practice_view(game, is_answered=solving.is_solved)
    return PuzzleTable(
        reply.url,
        replace(seen, can_undo=False) if solving.is_solved else seen,
        seen_stock=seen_stock(game),
        solving=solving,
        kind=kind,
        is_own_mistake=viewer is not None and viewer.id == solving.stored.owner,
    )


def _resumed(
    visitor: Visiting, asker: Asking, game: str, puzzle_id: str, line: str = ""
) -> Solving:
    return service.resume(visitor, asker, game, puzzle_id, line)


# The puzzle that an address names, after the moves in it.
Resumed = Annotated[Solving, Depends(_resumed)]


@router.get("")
def puzzles_page(
    visitor: Visiting, asker: Asking, reply: Replying, kind: Kind | None = None
) -> Response:
    stored = service.next_puzzle(visitor, asker, None, kind)
    return _table(reply, Solving(stored), kind).show(reply)


@router.get("/{game}")
def puzzles_of_game(
    visitor: Visiting, asker: Asking, reply: Replying, game: str, kind: Kind | None = None
) -> Response:
    stored = service.next_puzzle(visitor, asker, service.read_game(game), kind)
    return _table(reply, Solving(stored), kind).show(reply)


@router.get("/{game}/{puzzle_id}")
def puzzle_page(reply: Replying, solving: Resumed, kind: Kind | None = None) -> Response:
    return _table(reply, solving, kind).show(reply)


@router.post("/{game}/{puzzle_id}")
def puzzle_move(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    before: Resumed,
    action: Text,
    kind: Kind | None = None,
) -> Response:
    try:
        after, judgement = service.take_action(visitor, asker, before, made := read_action(action))
    except (Unreadable, Illegal) as refusal:
        return _table(reply, before, kind).refuse(reply, refusal)
    table = _table(reply, after, kind)
    if judgement.ruling is Ruling.LOST:
        return replace(table, missed=tell(judgement.reason)).show(reply)
    if judgement.ruling is Ruling.UNKNOWN:
        return table.refuse(reply, UNDECIDED)
    if not reply.browser.is_htmx:
        return reply.redirect(table.link)
    return table.show(reply, moved(before.game, made, after.game))


@router.post("/{game}/{puzzle_id}/hint")
def puzzle_hint(
    visitor: Visiting, reply: Replying, solving: Resumed, kind: Kind | None = None
) -> Response:
    earlier, move = service.hint(visitor, solving)
    table = replace(_table(reply, earlier, kind), went_back=earlier != solving)
    return table.show(reply, Hint(as_seen(earlier.game, move)))


@router.get("/{game}/{puzzle_id}/hint")
def back_to_puzzle(reply: Replying, solving: Resumed, kind: Kind | None = None) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return reply.redirect(_table(reply, solving, kind).link)


@router.get("/{game}/{puzzle_id}/needs")
def needs_in_puzzle(
    reply: Replying, solving: Resumed, tapped: Tapped, kind: Kind | None = None
) -> Response:
    news = NO_NEWS if solving.is_solved else tapped.why_not(solving.game.position)
    return _table(reply, solving, kind).show(reply, news)


@router.post("/{game}/{puzzle_id}/next")
def leave_puzzle(
    visitor: Visiting, reply: Replying, game: str, puzzle_id: str, kind: Kind | None = None
) -> Response:
    service.skip(visitor, game, puzzle_id)
    return reply.redirect(reply.url("puzzles_of_game", game=game, kind=kind))
