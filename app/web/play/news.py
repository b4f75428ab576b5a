"""What a reply has to tell beside the cards. `play/table/notice.html` words each kind."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, ClassVar

from fastapi import Depends, Query

from app.engine.actions import DRAW, Action, Collected, Command, Move, drawing
from app.engine.cards import Card
from app.engine.errors import Refusal
from app.engine.game import Game, Link, act
from app.engine.needs import Needs, needs
from app.engine.piles import Pile, read_pile
from app.engine.position import Position
from app.engine.seen_stock import Flick, last_flick
from app.engine.view import Placement, placement
from app.play.games import Record
from app.solver.analysis import Verdict

# An action in terms that a template can put into words.
Seen = Placement | Action


def as_seen(before: Game, action: Action) -> Seen:
    return placement(before, action) if isinstance(action, Move) and action != DRAW else action


class News:
    """By itself, no news."""

    kind: ClassVar[str] = ""


NO_NEWS = News()


@dataclass(frozen=True)
class Moved(News):
    kind = "moved"
    # The action, followed for an undo or a redo by the move that it concerned.
    story: list[Seen]
    # The moves of a finish or a collect, which are shown one by one.
    sent_home: tuple[Seen, ...] = ()
    # The cards that a seek brought up, which are shown likewise.
    flick: Flick | None = None

    @property
    def flights(self) -> list[tuple[str, Pile] | None]:
        """The element of each card that went home, and from where. None is a draw."""
        return [
            (f"c{seen.card.id}", seen.move.source) if isinstance(seen, Placement) else None
            for seen in self.sent_home
        ]


@dataclass(frozen=True)
class Refused(News):
    kind = "refused"
    refusal: Refusal


@dataclass(frozen=True)
class CannotMove(News):
    kind = "cannot_move"
    needs: Needs


@dataclass(frozen=True)
class Hint(News):
    kind = "hint"
    move: Seen


@dataclass(frozen=True)
class Unsolved(News):
    kind = "unsolved"
    verdict: Verdict


@dataclass(frozen=True)
class Judged(News):
    kind = "judged"
    verdict: Verdict


@dataclass(frozen=True)
class Rewound(News):
    kind = "rewound"
    verdict: Verdict
    # The first move taken back, and whether it is proved to have lost the game.
    move: Seen | None
    move_lost: bool


@dataclass(frozen=True)
class Bases(News):
    kind = "bases"
    verdicts: dict[Card, Verdict]


@dataclass(frozen=True)
class Remembered(News):
    """What the visitor has done before with the deal of a link."""

    kind = "remembered"
    best: Record
    unfinished: Record | None


@dataclass(frozen=True)
class TappedCard:
    """A card that would not move, by its pile and its place from the top."""

    pile: str
    size: Annotated[int, Query(ge=1)] = 1

    def why_not(self, position: Position) -> CannotMove:
        return CannotMove(needs(position, read_pile(self.pile), self.size))


Tapped = Annotated[TappedCard, Depends()]


def moved(before: Game, action: Action, after: Game) -> Moved:
    if action is Command.UNDO and after.future:
        return Moved([action, _as_one(after, after.future)])
    if action is Command.REDO and after.past:
        return Moved([action, _as_one(before, after.past)])
    if action is Command.SEEK and after.past:
        return Moved([_as_one(before, after.past)], flick=last_flick(after))
    if not after.past or not (action is Command.FINISH or isinstance(action, Collected)):
        return Moved([as_seen(before, action)])
    moves = after.past.moves
    sent_home = tuple(map(as_seen, accumulate(moves, act, initial=before), moves))
    return Moved([action] if action is Command.FINISH else [action, *sent_home], sent_home)


def _as_one(before: Game, link: Link) -> Seen:
    """Several moves are draws or a collect, since a finish ends the game."""
    if link.moves[-1] == DRAW:
        return drawing(len(link.moves))
    return as_seen(before, link.moves[0]) if len(link.moves) == 1 else Collected(link.moves)
