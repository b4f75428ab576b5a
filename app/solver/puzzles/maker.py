"""Puzzles from the moves that lost games. Work is counted in states, so they are repeatable."""

from dataclasses import dataclass, replace
from math import inf
from random import Random

from app.engine.actions import DRAW, read_line, write_line
from app.engine.deal import deal
from app.engine.layout import write_layout
from app.engine.moves import play_line
from app.engine.rules import Rules
from app.solver.kernel.binding import Layout, play_simply
from app.solver.puzzles.difficulty import PLAYERS, difficulty_of, simple_solvers
from app.solver.puzzles.puzzle import EASIEST, HARDEST, LONGEST_SOLUTION, Puzzle
from app.solver.rating.panel import STYLES
from app.solver.reasons.finder import Effort, explain
from app.solver.reasons.reason import Kind
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings
from app.solver.review.mistake import Mistake
from app.solver.solve import solve

# Another deal costs less than a long search.
_QUICK = Effort(steps=2 * LONGEST_SOLUTION, other_wins=0, states_a_search=3000)
_MOST_DEALS = 150
# If more of the simple players solve it, the trap does not tempt.
_MOST_SOLVERS = PLAYERS * 3 // 4


@dataclass(frozen=True)
class FindPuzzle:
    """A task. Each seed has a series of deals of its own, so no two give the same puzzle."""

    rules: Rules
    seed: str
    difficulty: int
    kind: Kind | None = None
    seconds: float = 2.0

    def __post_init__(self) -> None:
        if not EASIEST <= self.difficulty <= HARDEST:
            raise ValueError(f"A difficulty is from {EASIEST} to {HARDEST}.")

    def run(self) -> Puzzle | None:
        """The first that is as wanted, or else the nearest. The kind counts for most."""
        found = []
        for number in range(_MOST_DEALS):
            if puzzle := puzzle_of(self.rules, f"{self.seed}-{number}"):
                if self._distance(puzzle) == (False, 0):
                    return puzzle
                found.append(puzzle)
        return min(found, key=self._distance, default=None)

    def _distance(self, puzzle: Puzzle) -> tuple[bool, int]:
        is_other_kind = self.kind not in (None, puzzle.reason.kind)
        return is_other_kind, abs(puzzle.difficulty - self.difficulty)


@dataclass(frozen=True)
class PuzzleFromMistake:
    """A task. There is no puzzle unless the mistake has a reason that shows soon enough."""

    mistake: Mistake
    seconds: float = 3.0

    def run(self) -> Puzzle | None:
        # With every card open nothing is luck, and more can be told.
        before, move = self.mistake.before, self.mistake.move
        found = explain(before, move, self.mistake.win)
        puzzle = found and _unrated(Mistake(before, move, found.win, found.reason))
        return puzzle and replace(puzzle, difficulty=difficulty_of(puzzle, simple_solvers(puzzle)))


def puzzle_of(rules: Rules, seed: str) -> Puzzle | None:
    """From one simple player's game of one deal, if it lends itself."""
    if not (mistake := _simple_mistake(rules, seed)) or not (puzzle := _unrated(mistake)):
        return None
    if (solvers := simple_solvers(puzzle)) > _MOST_SOLVERS:
        return None
    return replace(puzzle, difficulty=difficulty_of(puzzle, solvers), seed=seed)


def _simple_mistake(rules: Rules, seed: str) -> Mistake | None:
    # No game's seed has a colon, so this is never a deal that someone plays for a place.
    opening, luck = deal(rules, f"puzzle:{seed}"), Random(seed).getrandbits(32)
    is_won, line = play_simply(Layout(opening), STYLES[luck % len(STYLES)], luck)
    if is_won:
        return None
    path = play_line(opening, line)
    boundary = Boundary(path, Findings(-1, len(path)), inf)
    boundary.bisect(_QUICK.states_a_search, searches=9)
    if (number := boundary.found.losing_move(len(line))) is None:
        return None
    before, move = path[number - 1], line[number - 1]
    win = solve(before, most_states=_QUICK.states_a_search).line
    found = explain(before, move, win, effort=_QUICK) if win else None
    return found and Mistake(before, move, found.win, found.reason)


def _unrated(mistake: Mistake) -> Puzzle | None:
    position, reason = mistake.before, mistake.reason
    # Notation does not tell twins apart, so with two decks a reason could name the wrong one.
    if not reason or position.rules.decks > 1:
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
    solution = puzzle.solution
    ends_at_the_point = puzzle.point_in(play_line(position, solution), solution) == len(solution)
    is_short = sum(move != DRAW for move in solution) <= LONGEST_SOLUTION
    return puzzle if is_short and ends_at_the_point else None
