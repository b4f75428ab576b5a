"""Mistake or bad luck: how two moves fare when the cards that were unseen lie otherwise."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from random import Random

from app.engine.actions import Move
from app.engine.cards import Card
from app.engine.moves import play
from app.engine.position import Position
from app.solver.solve import is_winnable

FEWEST_SHUFFLES, MOST_SHUFFLES = 24, 48
_STATES_A_SEARCH = 10_000
# A move is a mistake if it throws away this share of the wins that were there to be had. No cause
# is named within the margin of it, so that other shuffles would seldom name the other cause.
_MISTAKE, _MARGIN = 0.3, 0.06
_FEWEST_WINS = 6


class Cause(StrEnum):
    MISTAKE = "mistake"
    LUCK = "luck"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Odds:
    """In how many shuffles of the unseen cards the solver won after each move."""

    unseen: int
    shuffles: int = 0
    played: int = 0
    better: int = 0
    either: int = 0

    @property
    def cause(self) -> Cause:
        if self.has_one_arrangement:
            return Cause.MISTAKE
        if self.either < _FEWEST_WINS or abs(self._thrown_away - _MISTAKE) < _MARGIN:
            return Cause.UNKNOWN
        return Cause.MISTAKE if self._thrown_away > _MISTAKE else Cause.LUCK

    @property
    def has_one_arrangement(self) -> bool:
        """A single unseen card can be told from those that are missing."""
        return self.unseen <= 1

    @property
    def is_enough(self) -> bool:
        if self.has_one_arrangement or self.shuffles >= MOST_SHUFFLES:
            return True
        if self.either < _FEWEST_WINS:
            return False
        standard_error = sqrt(_MISTAKE * (1 - _MISTAKE) / self.either)
        return abs(self._thrown_away - _MISTAKE) > 2 * standard_error

    @property
    def wants_more(self) -> bool:
        """A few shuffles can look like enough by chance."""
        is_early = self.shuffles < FEWEST_SHUFFLES and not self.has_one_arrangement
        return is_early or not self.is_enough

    @property
    def _thrown_away(self) -> float:
        return (self.better - self.played) / self.either


def with_another_shuffle(
    odds: Odds, before: Position, seen: Set[Card], moves: tuple[Move, Move], series: int = 0
) -> Odds:
    """`moves` are the played one and the better one. Both meet the same shuffle."""
    position = shuffled(before, seen, Random(f"{series} {odds.shuffles}"))
    played, better = (is_winnable(play(position, move), _STATES_A_SEARCH) for move in moves)
    return Odds(
        odds.unseen,
        odds.shuffles + 1,
        odds.played + played,
        odds.better + better,
        odds.either + (played or better),
    )


def shuffled(position: Position, seen: Set[Card], chance: Random) -> Position:
    """The unseen cards are sorted first, so the result owes nothing to where they really lie."""
    unseen = sorted(card for card in position.rules.cards if card not in seen)
    chance.shuffle(unseen)
    return position.with_piles(
        {
            pile: tuple(card if card in seen else unseen.pop() for card in cards)
            for pile, cards in position.piles.items()
        }
    )
