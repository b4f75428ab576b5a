"""The names of the piles."""

from app.engine.cards import SUITS, with_suit_letters
from app.engine.errors import Unreadable, quoted
from app.engine.typed import tidy

Pile = str

STOCK = "s"
WASTE = "w"
RESERVES = ("r1", "r2", "r3", "r4")
TABLEAU = ("t1", "t2", "t3", "t4")
FOUNDATION_OF = {suit: f"f{suit}" for suit in SUITS}
FOUNDATIONS = tuple(FOUNDATION_OF.values())
# As a move's destination: the foundation of the moving card's suit.
HOME = "f"

_BY_LOWER_CASE = {
    pile.lower(): pile for pile in (STOCK, WASTE, *RESERVES, *TABLEAU, *FOUNDATIONS, HOME)
}


def read_pile(text: str) -> Pile:
    name = "".join(with_suit_letters(tidy(text)).split())
    if name not in _BY_LOWER_CASE:
        raise Unreadable(
            "%(text)s is not a pile. The piles are s, w, r1 to r4, t1 to t4, fC, fD, fH and fS.",
            text=quoted(text),
        )
    return _BY_LOWER_CASE[name]
