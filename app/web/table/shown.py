"""The card table as templates see it, and answering with all of it or only what changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from fastapi import Response

from app.engine.actions import DRAW, Action, Command, Move
from app.engine.deal import deal
from app.engine.errors import Refusal
from app.engine.game import Game, begin
from app.engine.piles import STOCK, Pile
from app.engine.rules import Base, Rules
from app.engine.view import Placement, Status, View, placement, view
from app.play.games import Record, SavedGame
from app.play.logbook import Played
from app.web.errors import status_of
from app.web.html import links
from app.web.visit import Visit


@dataclass(frozen=True)
class Table:
    view: View
    seed: str | None
    proven: bool
    # None until a deal link's first move.
    record: Record | None = None

    @property
    def link(self) -> str:
        return self._below("")

    @property
    def move_link(self) -> str:
        return self._below("/actions" if self.record else "")

    @property
    def help_link(self) -> str:
        return self._below("/help")

    @property
    def public_link(self) -> str | None:
        return links.public(self.record) if self.record else self.link

    @property
    def may_ask(self) -> bool:
        return not self.record or self.record.access.solver

    @property
    def needs_introduction(self) -> bool:
        is_dealt = self.public_link is not None
        return self.view.base_rank is None or (self.view.moves < 2 and is_dealt)

    @property
    def can_compare_bases(self) -> bool:
        is_over = self.view.status is not Status.PLAYING
        return is_over and self.view.rules.base is Base.CHOSEN and self.may_ask

    @property
    def targets(self) -> dict[str, dict[Pile, str]]:
        """For each card that can move, the move that takes it to each pile."""
        targets: dict[str, dict[Pile, str]] = {}
        for legal in self.view.placements:
            targets.setdefault(legal.card.code, {})[legal.pile] = str(legal.move)
        return targets

    @property
    def cards_per_draw(self) -> int:
        """How many backs may slide to the waste before the reply says what they are."""
        rules = self.view.rules
        turns_cards = self.view.can_draw and (rules.carry_over or self.view.piles[STOCK])
        return rules.draw_size if turns_cards else 0

    def _below(self, suffix: str) -> str:
        if self.record:
            return links.game(self.record, suffix)
        return links.deal(self.view.rules, str(self.seed), suffix)


def of_deal(rules: Rules, seed: str, *, proven: bool = False) -> Table:
    return Table(view(begin(deal(rules, seed))), seed, proven)


def of_game(saved: SavedGame) -> Table:
    return Table(view(saved.game), saved.record.seed, saved.record.proven, saved.record)


def as_seen(before: Game, action: Action) -> Placement | Action:
    """A legal action in terms that a template can put into words."""
    if isinstance(action, Move) and action != DRAW:
        return placement(before, action)
    return action


def show(visit: Visit, table: Table, status: int = 200, **news: object) -> Response:
    """The whole table. `news` is what its notice should tell: see `play/table/notice.html`."""
    if visit.is_htmx:
        return _fragments(visit, table, table.view.piles, news)
    return visit.page("play/table/page.html", status, table=table, news=news)


def show_refusal(visit: Visit, table: Table, refusal: Refusal) -> Response:
    """For htmx this is a 200: a refused move is part of play, and the reply is a good table."""
    return show(visit, table, status_of(refusal), refusal=refusal)


def show_played(visit: Visit, played: Played) -> Response:
    if not visit.is_htmx:
        return visit.redirect(links.game(played.saved.record))
    table, before = of_game(played.saved), played.before
    if before is None:
        return show(visit, table)
    after = played.saved.game.position
    changed = [pile for pile, cards in before.position.piles.items() if cards != after[pile]]
    if before.position.base_rank != after.base_rank:
        # Each empty foundation shows the base rank.
        changed += [pile for pile in after.rules.foundations if pile not in changed]
    return _fragments(
        visit, table, changed, {"played": _story(before, played.action, played.saved.game)}
    )


def _story(before: Game, action: Action, after: Game) -> list[Placement | Action]:
    """The action, followed for an undo or a redo by the move that it concerned."""
    if action is Command.UNDO and after.future:
        return [action, as_seen(after, after.future.move)]
    if action is Command.REDO and after.past:
        return [action, as_seen(before, after.past.move)]
    return [as_seen(before, action)]


def _fragments(
    visit: Visit, table: Table, piles: Iterable[Pile], news: dict[str, object]
) -> Response:
    response = visit.page("play/table/reply.html", table=table, changed=piles, news=news)
    if table.record and visit.request.scope["path"].startswith("/deal/"):
        response.headers["HX-Replace-Url"] = visit.root + table.link
    return response
