"""Positions as text, and the checks that a typed one must pass."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from app.engine.cards import DECK, Card, Cards, HasCode, Rank, read_cards, write_cards
from app.engine.errors import Unreadable
from app.engine.legality import building_objection
from app.engine.piles import Pile, read_pile
from app.engine.position import Position
from app.engine.rules import Base, Rules

Layout = dict[str, str]


def write_layout(piles: Mapping[Pile, Iterable[HasCode | None]]) -> Layout:
    return {str(pile): write_cards(cards) for pile, cards in piles.items()}


def read_layout(rules: Rules, layout: Mapping[str, str], redeals_used: int = 0) -> Position:
    """Raises `Unreadable`, naming the card or pile at fault."""
    if redeals_used < 0 or (rules.redeals is not None and redeals_used > rules.redeals):
        raise Unreadable(
            "%(game)s does not allow redeals_used to be %(number)s.",
            game=rules.title,
            number=redeals_used,
        )
    piles = _with_copies(rules, _read_piles(rules, layout))
    position = Position(rules, piles, redeals_used if rules.redeals else 0)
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


def _with_copies(rules: Rules, faces: dict[Pile, Cards]) -> dict[Pile, Cards]:
    """Each face must be there once for each deck. Notation does not tell twins apart, so we do."""
    found_in: dict[Card, list[Pile]] = {face: [] for face in DECK}

    def copy_of(face: Card, pile: Pile) -> Card:
        earlier = found_in[face]
        if len(earlier) == rules.decks:
            raise Unreadable(
                "The layout has %(card)s once too often: in %(first)s and again in %(second)s.",
                card=face.code,
                first=", ".join(earlier),
                second=pile,
            )
        earlier.append(pile)
        return face._replace(copy=len(earlier) - 1)

    piles = {pile: tuple(copy_of(face, pile) for face in held) for pile, held in faces.items()}
    if missing := [card for card in rules.cards if len(found_in[card.face]) <= card.copy]:
        raise Unreadable("The layout lacks %(cards)s.", cards=write_cards(missing))
    return piles


def _check_foundations(position: Position) -> None:
    fixed = position.rules.base
    base = fixed if isinstance(fixed, Rank) else position.base_rank
    if base is None:
        if fixed is Base.DEALT:
            raise Unreadable("The layout needs a base card in fC, fD, fH or fS.")
        return
    for suit, piles in position.rules.foundations_of.items():
        for pile in piles:
            if len(position[pile]) > len(Rank):
                raise _too_many(pile, len(Rank))
            for height, card in enumerate(position[pile]):
                if card.face != (needed := Card(Rank((base + height) % len(Rank)), suit)):
                    raise Unreadable(
                        "%(pile)s has %(card)s where %(needed)s belongs.",
                        pile=pile,
                        card=card.code,
                        needed=needed.code,
                    )


def _check_tableau(position: Position) -> None:
    refills = position.rules.refills and position.has_reserve_cards
    for pile in position.rules.tableau:
        if refills and not position[pile]:
            raise Unreadable("%(pile)s is empty, but the reserve would have filled it.", pile=pile)
        if (limit := position.rules.pile_limit) and len(position[pile]) > limit:
            raise _too_many(pile, limit)
        for under, card in pairwise(position[pile]):
            if building_objection(position.rules.building, card, onto=under):
                raise Unreadable(
                    "In %(pile)s, %(card)s may not lie on %(under)s.",
                    pile=pile,
                    card=card.code,
                    under=under.code,
                )


def _check_reserves(position: Position) -> None:
    for pile in position.rules.reserves:
        if len(position[pile]) > position.rules.reserve_size:
            raise _too_many(pile, position.rules.reserve_size)


def _too_many(pile: Pile, most: int) -> Unreadable:
    return Unreadable("%(pile)s may hold at most %(number)s cards.", pile=pile, number=most)
