"""What a reply has to tell beside the cards. `play/table/notice.html` words each kind."""

from dataclasses import dataclass
from typing import ClassVar

from app.engine.actions import DRAW, Action, Move
from app.engine.cards import Card
from app.engine.errors import Refusal
from app.engine.game import Game
from app.engine.view import Placement, placement
from app.help.hints import NextCard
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


@dataclass(frozen=True)
class Refused(News):
    kind = "refused"
    refusal: Refusal


@dataclass(frozen=True)
class Hint(News):
    kind = "hint"
    move: Seen
    # None in a lesson, whose task says what the move is for.
    next_card: NextCard | None = None
    # The move that most people would make, if it is proved to lose.
    trap: Seen | None = None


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
