"""Whether two positions are the same deal, whatever rules they are played under."""

from hashlib import sha256

from app.engine.cards import Cards, write_cards
from app.engine.piles import STOCK, WASTE, Pile
from app.engine.position import Position


def fingerprint(position: Position) -> str:
    """Equal for the same cards in the same places. It is stored, so it must never change.

    Games differ in how many cards their opening turns up, so the waste counts as part of the stock.
    """
    piles = {**position.piles, WASTE: (), STOCK: _in_drawing_order(position)}
    text = ";".join(
        f"{pile}={write_cards(cards)}" for pile, cards in sorted(piles.items()) if cards
    )
    return sha256(text.encode()).hexdigest()[:32]


def seems_to_follow(position: Position, opening: Position) -> bool:
    """Whether the cards still in the reserves, stock and waste lie as that opening dealt them.

    Fewer than a quarter of the cards could do so by chance.
    """
    left, dealt = _in_drawing_order(position), _in_drawing_order(opening)
    reserves = {pile: _faces(position, pile) for pile in position.rules.reserves}
    # A carry-over draw changes which card comes first, but not which follows which.
    turns = (iter(dealt[first:] + dealt[:first]) for first in range(len(dealt)))
    return (
        len(left) + sum(map(len, reserves.values())) >= len(opening.rules.cards) // 4
        and all(cards == _faces(opening, pile)[: len(cards)] for pile, cards in reserves.items())
        and any(all(card in turn for card in left) for turn in turns)
    )


def _in_drawing_order(position: Position) -> Cards:
    return _faces(position, WASTE) + _faces(position, STOCK)[::-1]


def _faces(position: Position, pile: Pile) -> Cards:
    return tuple(card.face for card in position.piles.get(pile, ()))
