"""The policies that a game is made of."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from app.engine.cards import DECK, SUITS, Card, Cards, Rank
from app.engine.piles import ALL_FOUNDATIONS, ALL_RESERVES, ALL_TABLEAU, STOCK, WASTE, Pile


class Base(Enum):
    """How the base rank is settled in a game that does not fix it."""

    DEALT = auto()
    CHOSEN = auto()


class Build(Enum):
    ALTERNATE_COLOURS = auto()
    SAME_SUIT = auto()
    ANY_SUIT = auto()


class Building(NamedTuple):
    """All that decides whether one card may lie on another."""

    build: Build
    king_on_ace: bool


class Runs(Enum):
    """What may move from one tableau pile to another."""

    TOP_CARD = auto()
    WHOLE_PILE = auto()
    WHOLE_PILE_OR_TOP_CARD = auto()
    ANY_TAIL = auto()


class Spaces(Enum):
    FREE = auto()
    # Filled from the reserve as part of the move that made them; free once it is gone.
    REFILLED = auto()
    # The same, and then from the waste. A space that finds the waste empty is free.
    REFILLED_THEN_FROM_WASTE = auto()
    # Take a reserve card, or a waste card once the reserves are gone; never a tableau card.
    RESERVE_THEN_WASTE = auto()


class Shows(Enum):
    """Which cards of a reserve are face up."""

    TOP = auto()
    ALL = auto()
    # None until one is left. The others leave only as refills.
    LAST = auto()


class Wager(NamedTuple):
    """In dollars."""

    stake: int
    for_a_card: int


@dataclass(frozen=True, kw_only=True)
class Rules:
    name: str
    title: str
    other_names: tuple[str, ...] = ()
    decks: int = 1
    tableau_count: int = 4
    base: Rank | Base
    # For a base that is a rank: whether its cards start on the foundations, or are shuffled in.
    base_is_placed: bool = True
    reserve_count: int = 1
    reserve_size: int = 13
    reserve_shows: Shows = Shows.TOP
    build: Build = Build.ALTERNATE_COLOURS
    king_on_ace: bool = True
    # The most cards that a tableau pile may hold. None is any number.
    pile_limit: int | None = None
    runs: Runs = Runs.WHOLE_PILE_OR_TOP_CARD
    spaces: Spaces = Spaces.FREE
    draw_size: int = 3
    # Each redeal makes a draw one card smaller.
    draw_shrinks: bool = False
    opening_draw: bool = True
    # A short draw is topped up from the turned waste, so turning back is no move of its own.
    carry_over: bool = False
    # None is unlimited.
    redeals: int | None = None
    wager: Wager | None = None
    # The tokens already applied to the policies above, sorted.
    house_rules: tuple[str, ...] = ()

    @cached_property
    def building(self) -> Building:
        return Building(self.build, self.king_on_ace)

    @cached_property
    def refills(self) -> bool:
        return self.spaces in (Spaces.REFILLED, Spaces.REFILLED_THEN_FROM_WASTE)

    def draw_size_after(self, redeals_used: int) -> int:
        return self.draw_size - redeals_used if self.draw_shrinks else self.draw_size

    @cached_property
    def reserves(self) -> tuple[Pile, ...]:
        return ALL_RESERVES[: self.reserve_count]

    @cached_property
    def tableau(self) -> tuple[Pile, ...]:
        return ALL_TABLEAU[: self.tableau_count]

    @cached_property
    def foundations(self) -> tuple[Pile, ...]:
        return ALL_FOUNDATIONS[: len(SUITS) * self.decks]

    @cached_property
    def foundations_of(self) -> dict[str, tuple[Pile, ...]]:
        """By suit."""
        return {suit: tuple(f for f in self.foundations if f.suit == suit) for suit in SUITS}

    @cached_property
    def sources(self) -> tuple[Pile, ...]:
        """The piles that cards are played from."""
        return (WASTE, *self.reserves, *self.tableau)

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return (STOCK, *self.sources, *self.foundations)

    @cached_property
    def cards(self) -> Cards:
        return tuple(Card(rank, suit, copy) for copy in range(self.decks) for rank, suit, _ in DECK)

    @cached_property
    def winning_score(self) -> int:
        return len(self.cards)

    @cached_property
    def house_rules_text(self) -> str:
        """As links and tables hold them: `a,b`."""
        return ",".join(self.house_rules)
