"""A puzzle, and the point at which it is solved."""

from dataclasses import dataclass
from functools import cached_property

from app.engine.actions import read_line, write_line
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout, write_layout
from app.engine.moves import play, play_line
from app.engine.piles import Area
from app.engine.position import Position
from app.engine.stuck import is_progress
from app.solver.analysis import Line
from app.solver.reasons.reason import Kind, Mistake, Reason
from app.solver.reasons.steps import CardStep, cards_moved, is_made, pile_of, steps_of

EASIEST, HARDEST = 1, 4
DIFFICULTIES = range(EASIEST, HARDEST + 1)
# The point must show within so many moves that are not draws. Whoever keeps the win by another way
# for as long is not made to play the whole game.
LONGEST_SOLUTION = 8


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

    @cached_property
    def position(self) -> Position:
        rules = read_rules(self.game, self.house_rules)
        return read_layout(rules, dict(self.layout), self.redeals_used)

    @cached_property
    def solution(self) -> Line:
        return read_line(self.win)[: self.reason.point]

    @cached_property
    def path(self) -> list[Position]:
        """The positions of the solution, from the first to the point."""
        return play_line(self.position, self.solution)

    def win_from(self, position: Position) -> Line:
        """Empty unless the solution passes through the position."""
        return read_line(self.win)[self.path.index(position) :] if position in self.path else ()

    def point_in(self, line: Line) -> int | None:
        """After how many moves of the line it is solved, if the game can still be won there."""
        position, cards_played = self.position, 0
        for number, move in enumerate(line, start=1):
            cards_played += is_progress(position, move)
            position = play(position, move)
            if cards_played == LONGEST_SOLUTION or self._is_at_the_point(position):
                return number
        return None

    def _is_at_the_point(self, position: Position) -> bool:
        """The card of the reason has got where the solution takes it, or got out some other way."""
        step = self._last_step
        if self.reason.kind is Kind.BASE:
            return position.base_rank is not None
        was_shut_in = step.move.source.area is not Area.TABLEAU
        is_out = was_shut_in and pile_of(position, step.card).area is Area.TABLEAU
        return is_out or is_made(position, step)

    @cached_property
    def _last_step(self) -> CardStep:
        return list(steps_of(self.position, self.solution))[-1]


def shows_soon(reason: Reason, win: Line) -> bool:
    return cards_moved(win[: reason.point]) <= LONGEST_SOLUTION


def puzzle_from(mistake: Mistake) -> Puzzle | None:
    """None unless the mistake has a reason whose point shows soon. It takes no search."""
    position, reason = mistake.before, mistake.reason
    # Notation does not tell twins apart, so with two decks a reason could name the wrong one.
    if not reason or position.rules.decks > 1 or not shows_soon(reason, mistake.win):
        return None
    puzzle = Puzzle(
        position.rules.name,
        position.rules.house_rules,
        tuple(write_layout(position.piles).items()),
        position.redeals_used,
        write_line((mistake.move, *read_line(reason.dead_end))),
        write_line(mistake.win),
        reason,
    )
    return puzzle if puzzle.point_in(puzzle.solution) == len(puzzle.solution) else None
