"""The piles that a table can have. A game's `Rules` say which of them it has."""

from enum import StrEnum, auto
from typing import Self

from app.engine.cards import SUITS, with_suit_letters
from app.engine.errors import Unreadable, quoted
from app.engine.typed import tidy


class Area(StrEnum):
    STOCK = auto()
    WASTE = auto()
    RESERVES = auto()
    TABLEAU = auto()
    FOUNDATIONS = auto()


class Pile(str):
    """A pile's name in notation, such as `t3` or `fH2`, which knows what it names."""

    area: Area
    # From 1, among the piles of its area. A foundation's counts among those of its suit.
    number: int
    suit: str | None

    def __new__(cls, name: str, area: Area, number: int = 1, suit: str | None = None) -> Self:
        pile = super().__new__(cls, name)
        pile.area, pile.number, pile.suit = area, number, suit
        return pile


STOCK = Pile("s", Area.STOCK)
WASTE = Pile("w", Area.WASTE)
ALL_RESERVES = tuple(Pile(f"r{number}", Area.RESERVES, number) for number in range(1, 5))
ALL_TABLEAU = tuple(Pile(f"t{number}", Area.TABLEAU, number) for number in range(1, 9))
ALL_FOUNDATIONS = (
    *(Pile(f"f{suit}", Area.FOUNDATIONS, 1, suit) for suit in SUITS),
    *(Pile(f"f{suit}2", Area.FOUNDATIONS, 2, suit) for suit in SUITS),
)
# As a move's target: whichever foundation takes the card.
HOME = Pile("f", Area.FOUNDATIONS)

_BY_LOWER_CASE = {
    pile.lower(): pile
    for pile in (STOCK, WASTE, *ALL_RESERVES, *ALL_TABLEAU, *ALL_FOUNDATIONS, HOME)
}


def read_pile(text: str) -> Pile:
    name = "".join(with_suit_letters(tidy(text)).split())
    if name not in _BY_LOWER_CASE:
        raise Unreadable(
            "%(text)s is not a pile. Piles have names such as s, w, r1, t3 and fH.",
            text=quoted(text),
        )
    return _BY_LOWER_CASE[name]
