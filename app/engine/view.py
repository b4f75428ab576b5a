"""What the player may know. Pages and the API get only this, so hidden cards cannot leak."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.cards import Card, Rank
from app.engine.ending import finishing_line, is_stuck
from app.engine.game import Game
from app.engine.legality import legal_moves
from app.engine.moves import landing_pile
from app.engine.piles import Pile
from app.engine.position import Position
from app.engine.rules import Rules

# Bottom first; None is a face-down card.
VisibleCards = tuple[Card | None, ...]


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


class Placement(NamedTuple):
    """A move as the player sees it: this card, with any that lie on it, goes to that pile."""

    move: Move
    card: Card
    pile: Pile
    onto: Card | None


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    piles: Mapping[Pile, VisibleCards]
    legal: list[Move]
    placements: list[Placement]
    base_rank: Rank | None
    redeals_left: int | None
    score: int
    status: Status
    step: int
    moves: int
    can_undo: bool
    can_redo: bool
    can_finish: bool

    @property
    def can_draw(self) -> bool:
        return DRAW in self.legal


def view(game: Game) -> View:
    position = game.position
    legal = legal_moves(position)
    won = position.is_won
    stuck = is_stuck(position, legal, game.seen)
    return View(
        rules=position.rules,
        piles={pile: _visible(position, pile) for pile in position.piles},
        legal=legal,
        placements=[placement(position, move) for move in legal if move != DRAW],
        base_rank=position.base_rank,
        redeals_left=position.redeals_left,
        score=position.score,
        status=Status.WON if won else Status.STUCK if stuck else Status.PLAYING,
        step=game.step,
        moves=game.moves,
        can_undo=game.past is not None and not won,
        can_redo=game.future is not None,
        can_finish=bool(finishing_line(position)),
    )


def placement(position: Position, move: Move) -> Placement:
    """For a legal move other than a draw."""
    pile = landing_pile(position, move)
    onto = position[pile][-1] if position[pile] else None
    return Placement(move, position[move.source][-move.size], pile, onto)


def _visible(position: Position, pile: Pile) -> VisibleCards:
    hidden = position.face_down_count(pile)
    return (None,) * hidden + position[pile][hidden:]
