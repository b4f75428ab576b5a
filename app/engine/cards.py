"""Cards, and how they are written."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, Protocol

from app.engine.errors import Unreadable, quoted
from app.engine.typed import tidy

RANK_LETTERS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Rank(IntEnum):
    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = range(13)

    @property
    def index(self) -> str:
        """What is printed in a card's corner."""
        return RANK_LETTERS[self].replace("T", "10")

    def __str__(self) -> str:
        return self.index if self.index.isdigit() else self.name.lower()


# Ranks form a ring: the ace is above the king.
RANK_ABOVE = {rank: Rank((rank + 1) % 13) for rank in Rank}


class Card(NamedTuple):
    """One piece of cardboard. With two decks it has a twin: the same face, the other `copy`."""

    rank: Rank
    suit: str
    copy: int = 0

    @property
    def face(self) -> "Card":
        """What can be seen of the card. Twins have equal faces."""
        return Card(self.rank, self.suit) if self.copy else self

    @property
    def is_red(self) -> bool:
        return self.suit in "DH"

    @property
    def code(self) -> str:
        """The card in notation, such as `TH`."""
        return RANK_LETTERS[self.rank] + self.suit

    def __str__(self) -> str:
        """The card for people, such as `10♥`."""
        return self.rank.index + SUIT_SYMBOLS[self.suit]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in Rank)
_BY_CODE = {card.code: card for card in DECK}
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS.lower() * 2)


def with_suit_letters(text: str) -> str:
    return text.translate(_SYMBOLS_TO_LETTERS)


def read_card(text: str) -> Card:
    code = with_suit_letters(tidy(text)).upper().replace("10", "T")
    if code not in _BY_CODE:
        raise Unreadable(
            "%(text)s is not a card. Write the rank and then the suit, as in 7H or 10♠.",
            text=quoted(text),
        )
    return _BY_CODE[code]


def read_cards(text: str) -> Cards:
    return tuple(read_card(word) for word in text.replace(",", " ").split() if tidy(word))


class HasCode(Protocol):
    @property
    def code(self) -> str: ...


def write_cards(cards: Iterable[HasCode | None]) -> str:
    """`None` stands for a face-down card."""
    return " ".join(card.code if card else "??" for card in cards)
