"""What the player may know. Pages and the API get only this, so hidden cards cannot leak."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.cards import Card, Rank
from app.engine.finish import finishing_line
from app.engine.game import Game
from app.engine.legality import legal_moves
from app.engine.moves import landing_pile, next_refill
from app.engine.piles import Pile
from app.engine.rules import Rules
from app.engine.safety import can_collect, obvious_moves
from app.engine.stuck import is_stuck


class Shown(NamedTuple):
    """A face-up card.

    Its id is its place in the opening, which anyone who watched the game could know. Its `copy`
    would not do: that can tell where a hidden twin lies.
    """

    id: int
    face: Card

    @property
    def code(self) -> str:
        return self.face.code


# Bottom first; None is a face-down card.
VisibleCards = tuple[Shown | None, ...]


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


class Placement(NamedTuple):
    """A move as the player sees it: this card, with any that lie on it, goes to that pile."""

    move: Move
    card: Shown
    pile: Pile
    onto: Shown | None


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    piles: Mapping[Pile, VisibleCards]
    legal: list[Move]
    placements: list[Placement]
    # The moves that a tap on their card can make without asking where it should go.
    obvious: list[Move]
    next_refill: Pile | None
    base_rank: Rank | None
    began_without_base: bool
    redeals_left: int | None
    draw_size: int
    score: int
    money: int | None
    status: Status
    step: int
    moves: int
    can_undo: bool
    can_redo: bool
    can_finish: bool
    can_collect: bool

    @property
    def can_draw(self) -> bool:
        return DRAW in self.legal


def view(game: Game) -> View:
    position = game.position
    legal = legal_moves(position)
    won, stuck = position.is_won, is_stuck(position, legal, game.seen)
    return View(
        rules=position.rules,
        piles={pile: _visible(game, pile) for pile in position.piles},
        legal=legal,
        placements=[placement(game, move) for move in legal if move != DRAW],
        obvious=obvious_moves(position, legal),
        next_refill=next_refill(position),
        base_rank=position.base_rank,
        began_without_base=game.opening.base_rank is None,
        redeals_left=position.redeals_left,
        draw_size=position.draw_size,
        score=position.score,
        money=position.money,
        status=Status.WON if won else Status.STUCK if stuck else Status.PLAYING,
        step=game.step,
        moves=game.moves,
        can_undo=game.past is not None and not won,
        can_redo=game.future is not None,
        can_finish=bool(finishing_line(position, game.seen)),
        can_collect=can_collect(position, legal),
    )


def placement(game: Game, move: Move) -> Placement:
    """For a legal move other than a draw."""
    position = game.position
    pile = landing_pile(position, move)
    onto = shown(game, position[pile][-1]) if position[pile] else None
    return Placement(move, shown(game, position[move.source][-move.size]), pile, onto)


def _visible(game: Game, pile: Pile) -> VisibleCards:
    hidden = game.position.face_down_count(pile)
    face_up = game.position.piles[pile][hidden:]
    return (None,) * hidden + tuple(map(_shown, map(game.places.get, face_up), face_up))


def shown(game: Game, card: Card) -> Shown:
    return _shown(game.places[card], card)


# Every view shows dozens of cards, and there are only so many places and cards.
@cache
def _shown(place: int, card: Card) -> Shown:
    return Shown(place, card.face)
