"""Seeds, and the openings they give. These must never change: links depend on them."""

import re
from hashlib import sha256
from itertools import islice

from app.engine.cards import DECK, Card, Cards, Rank
from app.engine.errors import Unreadable, quoted
from app.engine.moves import turn_cards
from app.engine.piles import FOUNDATION_OF, STOCK, TABLEAU, Pile
from app.engine.position import Position
from app.engine.rules import Base, Rules
from app.engine.typed import tidy


def read_seed(text: str) -> str:
    seed = tidy(text)
    if not re.fullmatch(r"[a-z0-9-]{1,32}", seed):
        raise Unreadable(
            "%(text)s is not a seed. A seed is 1 to 32 letters from a to z, digits or hyphens.",
            text=quoted(text),
        )
    return seed


def shuffle(seed: str) -> list[Card]:
    return sorted(DECK, key=lambda card: sha256(f"kabale1:{seed}:{card.code}".encode()).digest())


def deal(rules: Rules, seed: str) -> Position:
    piles: dict[Pile, Cards] = dict.fromkeys(rules.piles, ())
    placed = [card for card in DECK if isinstance(rules.base, Rank) and card.rank == rules.base]
    deck = (card for card in shuffle(seed) if card not in placed)
    for reserve in rules.reserves:
        piles[reserve] = tuple(islice(deck, rules.reserve_size))
    for card in [next(deck)] if rules.base is Base.DEALT else placed:
        piles[FOUNDATION_OF[card.suit]] = (card,)
    for pile in TABLEAU:
        piles[pile] = (next(deck),)
    piles[STOCK] = tuple(deck)[::-1]
    position = Position(rules, piles)
    return turn_cards(position) if rules.opening_draw else position
