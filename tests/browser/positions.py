"""Small positions, each made to show one thing at the table."""

from app.engine.cards import Card, Rank, write_cards
from app.engine.catalogue import GAMES
from app.engine.legality import building_objection
from app.engine.rules import Build, Shows
from tests.support.records import layout_with

ACES = {"fC": "AC", "fD": "AD", "fH": "AH", "fS": "AS"}


def danish(**piles):
    """Unless told otherwise, nothing in the tableau can move."""
    tableau = {"t1": "9C", "t2": "9S", "t3": "5C", "t4": "5S"}
    return "danish-canfield", layout_with(**{**ACES, **tableau, **piles})


def base_of(rules):
    return rules.base if isinstance(rules.base, Rank) else Rank.ACE


def nearly_won(rules):
    """The last card of the last foundation lies in the tableau."""
    ranks = [Rank((base_of(rules) + height) % len(Rank)) for height in range(len(Rank))]
    piles = {pile: [Card(rank, pile.suit) for rank in ranks] for pile in rules.foundations}
    piles["t1"] = [piles[rules.foundations[-1]].pop()]
    return {pile: write_cards(cards) for pile, cards in piles.items()}


def layout_of(rules, longest):
    """Full reserves and a full waste, beside a last tableau pile of up to `longest` cards."""
    repeats = rules.decks * (1 if rules.build is Build.SAME_SUIT else 4) if rules.king_on_ace else 1
    longest = min(longest, rules.pile_limit or repeats * len(Rank))
    spare = [card.face for card in rules.cards]

    def take(cards):
        for card in cards:
            spare.remove(card)
        return write_cards(cards)

    layout = {"fC": take([Card(base_of(rules), "C")])}
    run = [Card(Rank.KING, "S")]
    while len(run) < longest:
        left = (card for card in spare if run.count(card) < spare.count(card))
        run.append(next(c for c in left if not building_objection(rules.building, c, run[-1])))
    layout[rules.tableau[-1]] = take(run)
    for pile in rules.tableau[:-1]:
        layout[pile] = take(spare[-1:])
    for pile in rules.reserves:
        layout[pile] = take(spare[: rules.reserve_size])
    return layout | {"w": take(spare[:3]), "s": write_cards(spare)}


def shape_of(rules):
    is_open = rules.reserve_shows is Shows.ALL
    reserves = rules.reserve_count, rules.reserve_size if is_open else None
    return rules.decks, rules.tableau_count, reserves


# Games of one shape share a layout. One with the most waste cards in view stands for them.
_BY_DRAW = sorted(GAMES.values(), key=lambda rules: rules.draw_size)
ONE_GAME_OF_EACH_SHAPE = list({shape_of(rules): rules.name for rules in _BY_DRAW}.values())
# One for each way of placing the areas.
ONE_GAME_OF_EACH_ARRANGEMENT = [
    *("danish-canfield", "glenwood", "superior-canfield", "gate", "american-toad", "demon")
]
ONE_GAME_OF_EACH_RESERVE = ["danish-canfield", "glenwood", "superior-canfield"]
