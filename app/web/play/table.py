"""The card table as templates see it, and answering with all of it or only what changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from fastapi import Response

from app.challenges.boards import Scoreboard, Size
from app.challenges.service import scoreboard
from app.engine.actions import Command
from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.piles import STOCK, WASTE, Pile
from app.engine.seen_stock import SeenStock, seen_stock
from app.engine.view import Placement, Status, View, view
from app.people.visitor import Visitor
from app.play.games import Record, SavedGame
from app.play.logbook import Played
from app.solver.rating.levels import Level
from app.stats import endings
from app.web.common import cookies
from app.web.common.errors import NoCookie, status_of
from app.web.common.reply import Reply
from app.web.common.urls import Urls
from app.web.play.news import NO_NEWS, Moved, News, Refused, moved


@dataclass(frozen=True)
class Table:
    url: Urls
    view: View
    seed: str | None = None
    proven: bool = False
    level: Level | None = None
    # None until a deal link's first move.
    record: Record | None = None
    # Of a deal link that has no record yet: the day whose daily deal it was.
    archived_day: date | None = None
    # Of a stored game that is won or stuck.
    ending: endings.Ending | None = None
    # Of a game in a challenge, on a whole page or at an ending. A move in mid-game does without.
    scoreboard: Scoreboard | None = None
    # Only while it is open.
    seen_stock: SeenStock | None = None

    @property
    def link(self) -> str:
        return self._address("game_page", "deal_page")

    @property
    def move_link(self) -> str:
        return self._address("take_action", "first_move")

    @property
    def needs_link(self) -> str:
        return self._address("needs_in_game", "needs_in_deal")

    @property
    def public_link(self) -> str | None:
        return self.url.public(self.record) if self.record else self.link

    @property
    def just_began_at(self) -> str | None:
        """The deal link of a game so young that the browser may hold moves that were made there."""
        is_young = self.record and not self.record.is_in_contest and self.view.step <= 1
        return self.public_link if is_young else None

    @property
    def is_stored(self) -> bool:
        """Whether a move here is kept, as a player's."""
        return True

    @property
    def may_ask(self) -> bool:
        return not (self.record and self.record.is_sealed)

    @property
    def owed_challenge(self) -> str | None:
        """The id of the challenge that this game is sealed in."""
        return self.record.challenge if self.record and not self.may_ask else None

    @property
    def needs_introduction(self) -> bool:
        return self.view.base_rank is None or (self.view.moves < 2 and self.public_link is not None)

    @property
    def can_compare_bases(self) -> bool:
        return self.view.began_without_base and self.may_ask

    @property
    def targets(self) -> dict[str, dict[Pile, str]]:
        """For each card that can move, by its element's id, the move that takes it to each pile."""
        found: dict[str, dict[Pile, str]] = {}
        for legal in self.view.placements:
            found.setdefault(f"c{legal.card.id}", {})[legal.pile] = str(legal.move)
        return found

    @property
    def obvious(self) -> dict[str, Pile]:
        """Where a tap sends a card without asking."""
        obvious = (legal for legal in self.view.placements if legal.move in self.view.obvious)
        return {f"c{legal.card.id}": legal.pile for legal in obvious}

    @property
    def pile_keys(self) -> dict[str, Pile]:
        """The digits run along the tableau, and on along the reserves."""
        rules = self.view.rules
        digits = zip("1234567890", rules.tableau + rules.reserves, strict=False)
        return {"w": WASTE, "r": rules.reserves[0], **dict(digits)}

    @property
    def idle_keys(self) -> str:
        """The shortcuts that this table has no use for, and does not list."""
        return "" if self.may_ask else "HC"

    @property
    def cards_per_draw(self) -> int:
        """How many backs may slide to the waste before the reply says what they are."""
        rules = self.view.rules
        turns_cards = self.view.can_draw and (rules.carry_over or self.view.piles[STOCK])
        return self.view.draw_size if turns_cards else 0

    def is_quiet(self, news: News) -> bool:
        """As after most moves, when a reply only has to take the last words away."""
        goes_on = self.view.status is Status.PLAYING and not self.view.can_finish
        is_too_late = self.record and self.record.is_in_contest and not self.record.is_ranked
        is_plain = isinstance(news, Moved) and not news.flick
        return is_plain and goes_on and not (is_too_late or self.needs_introduction)

    def could_mean_twin(self, move: Placement) -> bool:
        """Whether naming the move's card leaves it open which of two is meant."""
        cards = (legal.card for legal in self.view.placements)
        return any(card.face == move.card.face and card != move.card for card in cards)

    def _address(self, of_game: str, of_deal: str) -> str:
        if self.record:
            return self.url.game(self.record, of_game)
        return self.url.deal(self.view.rules, self.seed, of_deal)


def require_cookie(visitor: Visitor) -> None:
    """Tells a player whose browser keeps no cookies why their game is not theirs."""
    if not visitor.tokens:
        raise NoCookie(
            "Nobody is signed in: the site needs a cookie to know that a game is yours, and your"
            " browser sent none. Allow cookies for this site, or sign in again."
        )


def with_seen_stock(reply: Reply, table: Table, game: Game) -> Table:
    is_open = reply.browser.jar.get(cookies.SEEN_STOCK)
    return replace(table, seen_stock=seen_stock(game)) if is_open else table


def table_of(reply: Reply, saved: SavedGame) -> Table:
    record = saved.record
    table = Table(reply.url, view(saved.game), record.seed, record.proven, record.level, record)
    is_over = table.view.status is not Status.PLAYING
    if is_over:
        table = replace(table, ending=endings.of(reply.to, saved))
    if record.challenge and (is_over or not reply.browser.is_htmx):
        table = replace(table, scoreboard=scoreboard(reply.to, record.challenge, Size.BRIEF))
    return with_seen_stock(reply, table, saved.game)


def show(reply: Reply, table: Table, news: News = NO_NEWS) -> Response:
    """The whole table. To htmx a refusal is a 200: it is part of play, and the table is good."""
    if reply.browser.is_htmx:
        return _fragments(reply, table, table.view.piles, news)
    status = status_of(news.refusal) if isinstance(news, Refused) else 200
    return reply.page("play/table/page.html", status, table=table, news=news)


def show_game(reply: Reply, saved: SavedGame, news: News = NO_NEWS) -> Response:
    return show(reply, table_of(reply, saved), news)


def show_refusal(reply: Reply, saved: SavedGame, refusal: Refusal) -> Response:
    return show_game(reply, saved, Refused(refusal))


def show_played(reply: Reply, played: Played) -> Response:
    # A redirect would lose what a seek has to tell.
    if not reply.browser.is_htmx and played.action is not Command.SEEK:
        return reply.redirect(reply.url.game(played.saved.record))
    table, before = table_of(reply, played.saved), played.before
    if before is None:
        return show(reply, table)
    news = moved(before, played.action, played.saved.game)
    if not reply.browser.is_htmx:
        return show(reply, table, news)
    after = played.saved.game.position
    changed = [pile for pile, cards in before.position.piles.items() if cards != after.piles[pile]]
    if before.position.base_rank != after.base_rank:
        # Each empty foundation shows the base rank.
        changed += [pile for pile in after.rules.foundations if pile not in changed]
    return _fragments(reply, table, changed, news)


def _fragments(reply: Reply, table: Table, piles: Iterable[Pile], news: News) -> Response:
    is_from_link = "seed" in reply.browser.request.path_params
    response = reply.page(
        "play/table/reply.html", table=table, changed=piles, news=news, is_from_link=is_from_link
    )
    # The link has just become a game.
    if table.record and is_from_link:
        response.headers["HX-Replace-Url"] = table.link
    return response
