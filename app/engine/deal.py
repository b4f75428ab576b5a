"""Seeds, and the openings they give. These must never change: links depend on them."""

import re
from hashlib import sha256
from itertools import islice

from app.engine.cards import Card, Cards
from app.engine.errors import Unreadable, quoted
from app.engine.moves import turn_cards
from app.engine.piles import STOCK, Pile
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


def shuffle(cards: Cards, seed: str) -> list[Card]:
    def digest(card: Card) -> bytes:
        twin = f":{card.copy + 1}" if card.copy else ""
        return sha256(f"kabale1:{seed}:{card.code}{twin}".encode()).digest()

    return sorted(cards, key=digest)


def deal(rules: Rules, seed: str) -> Position:
    piles: dict[Pile, Cards] = dict.fromkeys(rules.piles, ())
    placed = [card for card in rules.cards if card.rank == rules.base and rules.base_is_placed]
    deck = (card for card in shuffle(rules.cards, seed) if card not in placed)
    for reserve in rules.reserves:
        piles[reserve] = tuple(islice(deck, rules.reserve_size))
    for card in [next(deck)] if rules.base is Base.DEALT else placed:
        piles[next(f for f in rules.foundations_of[card.suit] if not piles[f])] = (card,)
    for pile in rules.tableau:
        piles[pile] = (next(deck),)
    piles[STOCK] = tuple(deck)[::-1]
    position = Position(rules, piles)
    return turn_cards(position) if rules.opening_draw else position
