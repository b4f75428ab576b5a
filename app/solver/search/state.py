"""A position packed for speed: a card is a small number and a pile is `bytes`."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.cards import SUITS, Card, Cards, Rank
from app.engine.piles import STOCK, WASTE
from app.engine.position import Position

# A face's number is four times its height above the base rank, plus its suit. So the next
# face of a foundation is always 4 more, whatever the base.
FACES = range(52)
NEXT_IN_SUIT = 4
# A card of the first deck has its face's number, and its twin has this much more. So a number
# names one card, and `card % TWIN` is its face.
TWIN = 64
CARDS = range(2 * TWIN)
# Where a hop can take a card, other than onto another card. No card has these numbers.
TO_FOUNDATION = 60
TO_SPACE = 61
# What one deck's foundations want once they are complete.
NOTHING = bytes(range(52, 56))


class State(NamedTuple):
    # Sorted, since the order of the piles makes no difference.
    tableau: tuple[bytes, ...]
    # Only those that still have cards.
    reserves: tuple[bytes, ...]
    # The face that each foundation takes next, in the order of `Rules.foundations`.
    wanted: bytes
    # The waste from the bottom, then the stock from the top. Drawing only moves the cursor.
    talon: bytes
    # How many cards of the talon are in the waste.
    cursor: int
    redeals_left: int | None
    base: Rank


# A card and where it goes, with any cards that lie on it and any draws needed to reach it.
Hop = tuple[int, int]
# Draws that are not made to reach a card, in the games where they have another use.
DRAWING: Hop = (62, 62)
# A series of hops as a linked list, last hop first, so that lines share their beginnings.
Trail = tuple[Hop, "Trail"] | None


def hops_of(trail: Trail) -> list[Hop]:
    hops = []
    while trail:
        hop, trail = trail
        hops.append(hop)
    return hops[::-1]


def number_of(card: Card, base: Rank) -> int:
    return (card.rank - base) % 13 * NEXT_IN_SUIT + SUITS.index(card.suit) + card.copy * TWIN


def card_of(number: int, base: Rank) -> Card:
    height, suit = divmod(number % TWIN, NEXT_IN_SUIT)
    return Card(Rank((base + height) % 13), SUITS[suit], number // TWIN)


def copies_of(faces: Iterable[int], decks: int) -> bytes:
    """Every card that has one of the faces."""
    return bytes(face + copy * TWIN for face in faces for copy in range(decks))


def pack(position: Position) -> State:
    base = position.base_rank
    assert base is not None, "Cards have no numbers until the base is chosen."

    def packed(cards: Cards) -> bytes:
        return bytes(number_of(card, base) for card in cards)

    return State(
        tableau=tuple(sorted(packed(position[pile]) for pile in position.rules.tableau)),
        reserves=tuple(packed(position[r]) for r in position.rules.reserves if position[r]),
        wanted=bytes(
            len(position[f]) * NEXT_IN_SUIT + index % len(SUITS)
            for index, f in enumerate(position.rules.foundations)
        ),
        talon=packed(position[WASTE] + position[STOCK][::-1]),
        cursor=len(position[WASTE]),
        redeals_left=position.redeals_left,
        base=base,
    )
