"""All that a player with a perfect memory knows: what is face up, and what has been."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from app.engine.cards import Card, Rank
from app.engine.piles import Pile
from app.engine.position import Position
from app.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Knowledge:
    rules: Rules
    # Faces, bottom first. None is a card that has never been seen.
    piles: Mapping[Pile, tuple[Card | None, ...]]
    base_rank: Rank | None
    redeals_used: int

    def position(self) -> Position | None:
        """The whole position, once nothing is unknown."""
        known = {pile: tuple(filter(None, cards)) for pile, cards in self.piles.items()}
        return Position(self.rules, known, self.redeals_used) if known == self.piles else None


def knowledge_of(position: Position, seen: Set[Card]) -> Knowledge:
    """A face-down card keeps its place, so one that has been seen is known where it lies."""
    piles = {
        pile: tuple([card.face if card in seen else None for card in cards])
        for pile, cards in position.piles.items()
    }
    return Knowledge(position.rules, piles, position.base_rank, position.redeals_used)
