"""Made-up games whose tables have other shapes than those of the catalogue."""

import pytest

from app.engine.cards import Rank, read_cards, write_cards
from app.engine.catalogue import every_rule_set
from app.engine.rules import Base, Build, Rules, Runs, Shows, Spaces


def made_up(name, **policies):
    return Rules(name=name, title=name, **{"base": Base.DEALT, **policies})


SIX_PILES = made_up("six-piles", tableau_count=6, base=Rank.ACE, carry_over=True)
TWO_DECKS = made_up("two-decks", decks=2, tableau_count=5, spaces=Spaces.REFILLED)
TWO_DECKS_OPEN = made_up(
    "two-decks-open",
    decks=2,
    base=Rank.ACE,
    reserve_count=4,
    reserve_size=3,
    reserve_shows=Shows.ALL,
    runs=Runs.WHOLE_PILE,
    spaces=Spaces.RESERVE_THEN_WASTE,
    draw_size=1,
    redeals=1,
)
LONG_TALON = made_up(
    "long-talon",
    decks=2,
    tableau_count=3,
    reserve_size=0,
    build=Build.ANY_SUIT,
    draw_size=1,
    redeals=2,
)
TWO_DECKS_IN_SUIT = made_up(
    "two-decks-in-suit",
    decks=2,
    tableau_count=3,
    build=Build.SAME_SUIT,
    spaces=Spaces.REFILLED,
    draw_size=1,
    redeals=0,
)
# Those whose late positions are small enough for a search of every move.
NARROW = [SIX_PILES, TWO_DECKS, TWO_DECKS_OPEN, TWO_DECKS_IN_SUIT]
MADE_UP = [*NARROW, LONG_TALON]
# The others are close to Chameleon, Double Canfield, American Toad and Demon.
UNLIKE_ANY_GAME = [SIX_PILES, TWO_DECKS_OPEN, LONG_TALON]


def ending_of(rules, **piles):
    """A layout of the given piles, with all else on foundations from the ace, first ones first."""
    out = list(read_cards(" ".join(piles.values())))
    home = {pile: [] for pile in rules.foundations}
    for card in reversed(rules.cards):
        if card.face in out:
            out.remove(card.face)
        else:
            home[rules.foundations_of[card.suit][card.copy]].insert(0, card)
    return piles | {pile: write_cards(cards) for pile, cards in home.items()}


def name_of(rules):
    return "+".join([rules.name, *rules.house_rules])


each_shape = pytest.mark.parametrize("rules", [*every_rule_set(), *MADE_UP], ids=name_of)
