"""Positions as text, and the checks that a typed one must pass."""

from collections.abc import Mapping
from itertools import pairwise

from app.engine.cards import DECK, RANK_ABOVE, Card, Cards, Rank, read_cards, write_cards
from app.engine.errors import Unreadable
from app.engine.legality import building_objection
from app.engine.piles import FOUNDATION_OF, TABLEAU, Pile, read_pile
from app.engine.position import Position
from app.engine.rules import Base, Rules, Spaces

Layout = dict[Pile, str]


def write_layout(piles: Mapping[Pile, tuple[Card | None, ...]]) -> Layout:
    return {pile: write_cards(cards) for pile, cards in piles.items()}


def read_layout(rules: Rules, layout: Mapping[str, str], redeals_used: int = 0) -> Position:
    """Raises `Unreadable`, naming the card or pile at fault."""
    if redeals_used < 0 or (rules.redeals is not None and redeals_used > rules.redeals):
        raise Unreadable(
            "%(game)s does not allow redeals_used to be %(number)s.",
            game=rules.title,
            number=redeals_used,
        )
    position = Position(rules, _read_piles(rules, layout), redeals_used if rules.redeals else 0)
    _check_deck(position)
    _check_foundations(position)
    _check_tableau(position)
    _check_reserves(position)
    return position


def _read_piles(rules: Rules, layout: Mapping[str, str]) -> dict[Pile, Cards]:
    given: dict[Pile, Cards] = {}
    for name, text in layout.items():
        pile = read_pile(name)
        if pile not in rules.piles:
            raise Unreadable("This game has no pile %(pile)s.", pile=pile)
        if pile in given:
            raise Unreadable("The layout gives %(pile)s twice.", pile=pile)
        given[pile] = read_cards(text)
    return {pile: given.get(pile, ()) for pile in rules.piles}


def _check_deck(position: Position) -> None:
    found_in: dict[Card, Pile] = {}
    for pile, cards in position.piles.items():
        for card in cards:
            if card in found_in:
                raise Unreadable(
                    "The layout has %(card)s twice: in %(first)s and in %(second)s.",
                    card=card.code,
                    first=found_in[card],
                    second=pile,
                )
            found_in[card] = pile
    if missing := tuple(card for card in DECK if card not in found_in):
        raise Unreadable("The layout lacks %(cards)s.", cards=write_cards(missing))


def _check_foundations(position: Position) -> None:
    fixed = position.rules.base
    base = fixed if isinstance(fixed, Rank) else position.base_rank
    if base is None:
        if fixed is Base.DEALT:
            raise Unreadable("The layout needs a base card in fC, fD, fH or fS.")
        return
    for suit, pile in FOUNDATION_OF.items():
        rank = base
        for card in position[pile]:
            if card != Card(rank, suit):
                raise Unreadable(
                    "%(pile)s has %(card)s where %(needed)s belongs.",
                    pile=pile,
                    card=card.code,
                    needed=Card(rank, suit).code,
                )
            rank = RANK_ABOVE[rank]


def _check_tableau(position: Position) -> None:
    refills = position.rules.spaces is Spaces.REFILLED and position.has_reserve_cards
    for pile in TABLEAU:
        if refills and not position[pile]:
            raise Unreadable("%(pile)s is empty, but the reserve would have filled it.", pile=pile)
        for under, card in pairwise(position[pile]):
            if building_objection(position.rules.build, card, onto=under):
                raise Unreadable(
                    "In %(pile)s, %(card)s may not lie on %(under)s.",
                    pile=pile,
                    card=card.code,
                    under=under.code,
                )


def _check_reserves(position: Position) -> None:
    for pile in position.rules.reserves:
        if len(position[pile]) > position.rules.reserve_size:
            raise Unreadable(
                "%(pile)s may hold at most %(number)s cards.",
                pile=pile,
                number=position.rules.reserve_size,
            )
