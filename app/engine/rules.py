"""The policies that a game is made of."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from app.engine.cards import Rank
from app.engine.piles import FOUNDATIONS, RESERVES, STOCK, TABLEAU, WASTE, Pile


class Base(Enum):
    """How the base rank is settled in a game that does not fix it."""

    DEALT = auto()
    CHOSEN = auto()


class Build(Enum):
    ALTERNATE_COLOURS = auto()
    SAME_SUIT = auto()
    ANY_SUIT = auto()


class Runs(Enum):
    """What may move from one tableau pile to another."""

    WHOLE_PILE = auto()
    WHOLE_PILE_OR_TOP_CARD = auto()
    ANY_TAIL = auto()


class Spaces(Enum):
    FREE = auto()
    # Filled from the reserve as part of the move that made them; free once it is gone.
    REFILLED = auto()
    # Take a reserve card, or a waste card once the reserves are gone; never a tableau card.
    RESERVE_THEN_WASTE = auto()


@dataclass(frozen=True, kw_only=True)
class Rules:
    name: str
    title: str
    # A rank means that its four cards start on the foundations.
    base: Rank | Base
    reserve_count: int = 1
    reserve_size: int = 13
    reserve_face_up: bool = False
    build: Build = Build.ALTERNATE_COLOURS
    runs: Runs = Runs.WHOLE_PILE_OR_TOP_CARD
    spaces: Spaces = Spaces.FREE
    draw_size: int = 3
    opening_draw: bool = True
    # A short draw is topped up from the turned waste, so turning back is no move of its own.
    carry_over: bool = False
    # None is unlimited.
    redeals: int | None = None
    # The tokens already applied to the policies above, sorted.
    house_rules: tuple[str, ...] = ()

    @cached_property
    def reserves(self) -> tuple[Pile, ...]:
        return RESERVES[: self.reserve_count]

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return (STOCK, WASTE, *self.reserves, *TABLEAU, *FOUNDATIONS)

    @cached_property
    def house_rules_text(self) -> str:
        """As links and tables hold them: `a,b`."""
        return ",".join(self.house_rules)
