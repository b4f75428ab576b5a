"""Why a card cannot move: what it is waiting for. It goes by face-up cards alone."""

from typing import NamedTuple

from app.engine.actions import Move
from app.engine.cards import RANK_ABOVE, Card, Rank
from app.engine.errors import Illegal
from app.engine.legality import (
    building_objection,
    lifting_objection,
    objection,
    run_objection,
    space_objection,
)
from app.engine.piles import HOME, Area, Pile
from app.engine.position import Position
from app.engine.rules import Build, Runs


class Need(NamedTuple):
    """Each thing that would let a card move, with any that lie on it."""

    card: Card
    # One that it could be built on in another pile, in its own suit. The rules may allow others.
    host: Card | None
    # Whether a space would take it.
    space: bool
    # The card that must go home first.
    after: Card | None
    lies_on_a_card: bool

    @property
    def leads_to_tableau(self) -> bool:
        return self.space or self.host is not None


class Needs(NamedTuple):
    """Any of them may be missing."""

    own: Need | None = None
    # That of its pile's bottom card, if only the whole pile can move within the tableau.
    pile: Need | None = None
    # A rule that keeps it from where it might seem to fit.
    rule: Illegal | None = None


def needs(position: Position, source: Pile, size: int) -> Needs:
    """Of the card that is `size` from the top of its pile, given that it cannot move."""
    if position.base_rank is None:
        return Needs(rule=objection(position, _to_tableau(position, source, size)))
    if reason := lifting_objection(position, Move(source, HOME, size)):
        return Needs(rule=reason)
    own, whole = _need(position, source, size), len(position[source])
    if source.area is not Area.TABLEAU or size == whole or (own and own.leads_to_tableau):
        return Needs(own, rule=_rule_in_the_way(position, source, size))
    return Needs(own, _need(position, source, whole), _rule_in_the_way(position, source, whole))


def _need(position: Position, source: Pile, size: int) -> Need | None:
    """None if no change elsewhere would let it move."""
    rules, card = position.rules, position[source][-size].face
    in_tableau = source.area is Area.TABLEAU
    lies_on_a_card = in_tableau and size < len(position[source])
    after = Card(Rank((card.rank - 1) % len(Rank)), card.suit) if size == 1 else None
    host, space = None, False
    if not run_objection(position, move := _to_tableau(position, source, size)):
        lies_on_only_host = lies_on_a_card and rules.build is Build.SAME_SUIT and rules.decks == 1
        goes_on_no_card = card.rank is Rank.KING and not rules.king_on_ace
        if not lies_on_only_host and not goes_on_no_card:
            host = Card(RANK_ABOVE[card.rank], card.suit)
        spaces_last = not (rules.refills and position.has_reserve_cards)
        # A whole pile gains nothing by changing places, so that is told only if it is all there is.
        gains = lies_on_a_card or not in_tableau
        is_worth_telling = (spaces_last and gains) or (goes_on_no_card and size > 1)
        space = is_worth_telling and not space_objection(position, move)
    return Need(card, host, space, after, lies_on_a_card) if host or space or after else None


def _rule_in_the_way(position: Position, source: Pile, size: int) -> Illegal | None:
    rules, card = position.rules, position[source][-size]
    move = _to_tableau(position, source, size)
    if rules.runs is Runs.TOP_CARD and size > 1:
        return run_objection(position, move)
    if not all(position[pile] for pile in rules.tableau):
        return space_objection(position, move)
    if card.rank is Rank.KING and not rules.king_on_ace:
        return building_objection(rules.building, card, onto=card)
    for target in rules.tableau:
        if target != source and not building_objection(rules.building, card, position[target][-1]):
            # It fits there, so that pile is full.
            return objection(position, Move(source, target, size))
    return None


def _to_tableau(position: Position, source: Pile, size: int) -> Move:
    return Move(source, position.rules.tableau[0], size)
