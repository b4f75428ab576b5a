"""A puzzle, and the point at which it is solved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.engine.actions import read_line
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout
from app.engine.piles import Area
from app.engine.position import Position
from app.engine.stuck import is_progress
from app.solver.reasons.reason import Kind, Reason
from app.solver.reasons.steps import Line, Step, is_made, pile_of, steps_of

EASIEST, HARDEST = 1, 4
# The point must show within so many moves that are not draws.
LONGEST_SOLUTION = 8
# Whoever keeps the win by another way is not made to play the whole game.
_CARDS_BY_ANOTHER_WAY = 10


@dataclass(frozen=True)
class Puzzle:
    """It is stored as JSON, so its position and its lines are in notation."""

    game: str
    house_rules: tuple[str, ...]
    # Pairs of a pile and its cards.
    layout: tuple[tuple[str, str], ...]
    redeals_used: int
    # The losing move, and those that follow it as far as the dead end.
    trap: str
    # A whole win. The solution is its beginning.
    win: str
    # Why the trap loses.
    reason: Reason
    difficulty: int = EASIEST
    # `puzzle_of` makes it again from this. None if it comes from a player's game.
    seed: str | None = None

    @cached_property
    def position(self) -> Position:
        rules = read_rules(self.game, self.house_rules)
        return read_layout(rules, dict(self.layout), self.redeals_used)

    @cached_property
    def solution(self) -> Line:
        return read_line(self.win)[: self.reason.point]

    def point_in(self, path: Sequence[Position], line: Line) -> int | None:
        """After how many moves of the line it is solved, if the game can still be won there."""
        cards_played = 0
        for number, move in enumerate(line, start=1):
            cards_played += is_progress(path[number - 1], move)
            if cards_played == _CARDS_BY_ANOTHER_WAY or self._is_at_the_point(path[number]):
                return number
        return None

    def _is_at_the_point(self, position: Position) -> bool:
        """The card of the reason has got where the solution takes it, or got out some other way."""
        step = self._last_step
        if self.reason.kind is Kind.BASE or is_made(position, step):
            return True
        was_shut_in = step.move.source.area is not Area.TABLEAU
        return was_shut_in and pile_of(position, step.card).area is Area.TABLEAU

    @cached_property
    def _last_step(self) -> Step:
        return list(steps_of(self.position, self.solution))[-1]
