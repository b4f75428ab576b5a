"""What the cards that cannot move are waiting for. It goes by face-up cards alone."""

from typing import NamedTuple

from app.engine.actions import Move
from app.engine.cards import RANK_ABOVE, Card, Rank
from app.engine.legality import run_objection, space_objection
from app.engine.piles import Area, Pile
from app.engine.position import Position
from app.engine.rules import Build


class Need(NamedTuple):
    """Each thing that would let a card move, with any that lie on it."""

    source: Pile
    size: int
    # The rank that it could be built on in another pile.
    host: Rank | None
    # Whether a space would take it.
    space: bool
    # The rank of its own suit that must go home first.
    after: Rank | None


def needs(position: Position, legal: list[Move]) -> list[Need]:
    """Cards that no change elsewhere would let move are left out."""
    if position.base_rank is None:
        return []
    movable = {(move.source, move.size) for move in legal}
    found = [
        _need(position, source, size)
        for source in position.playable_piles()
        for size in range(1, len(position[source]) + 1 if source.area is Area.TABLEAU else 2)
        if (source, size) not in movable
    ]
    return [need for need in found if need.space or (need.host, need.after) != (None, None)]


def _need(position: Position, source: Pile, size: int) -> Need:
    rules, card = position.rules, position[source][-size]
    after = _rank_below(card) if size == 1 else None
    to_tableau = Move(source, rules.tableau[0], size)
    if run_objection(position, to_tableau):
        return Need(source, size, host=None, space=False, after=after)
    in_tableau = source.area is Area.TABLEAU
    is_built_on = in_tableau and size < len(position[source])
    lies_on_only_host = is_built_on and rules.build is Build.SAME_SUIT and rules.decks == 1
    spaces_last = not (rules.refills and position.has_reserve_cards)
    # A whole pile gains nothing by changing places.
    gains = is_built_on or not in_tableau
    space = spaces_last and gains and not space_objection(position, to_tableau)
    has_no_host = lies_on_only_host or (card.rank is Rank.KING and not rules.king_on_ace)
    return Need(source, size, None if has_no_host else RANK_ABOVE[card.rank], space, after)


def _rank_below(card: Card) -> Rank:
    return Rank((card.rank - 1) % len(Rank))
