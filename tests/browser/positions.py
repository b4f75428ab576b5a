"""Small positions, each made to show one thing at the table."""

from tests.support.records import layout_with

ACES = {"fC": "AC", "fD": "AD", "fH": "AH", "fS": "AS"}


def danish(**piles):
    """Unless told otherwise, nothing in the tableau can move."""
    tableau = {"t1": "9C", "t2": "9S", "t3": "5C", "t4": "5S"}
    return "danish-canfield", layout_with(**{**ACES, **tableau, **piles})


def long_pile(length):
    """A tableau pile that runs down from the king of spades, round the ranks if need be."""
    suits = ("SH" * 7)[:13] + ("DC" * 7)[:13]
    cards = [rank + suit for rank, suit in zip("KQJT98765432A" * 2, suits, strict=True)]
    return " ".join(cards[:length])
