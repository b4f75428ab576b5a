"""Puzzles from the moves that lost simulated players their games."""

from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count, islice
from random import Random
from time import thread_time

from app.engine.deal import deal
from app.engine.moves import play_line
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Line
from app.solver.kernel.binding import Layout, play_simply
from app.solver.puzzles.puzzle import LONGEST_SOLUTION, Puzzle, puzzle_from
from app.solver.rating.panel import STYLES, panel_games
from app.solver.reasons.finder import Effort, explain
from app.solver.reasons.reason import Kind, Mistake
from app.solver.reasons.steps import cards_moved
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings
from app.solver.solve import is_winnable, solve

# Another deal costs less than a long search.
_QUICK = Effort(steps=2 * LONGEST_SOLUTION, other_wins=0, states_a_search=3000)
# So many simple players try a puzzle. If more than the most solve it, the trap does not tempt.
_PLAYERS, _MOST_SOLVERS = 16, 12
# No simple player takes longer than this to come to the point.
_MOST_MOVES = 60
_STATES_AT_THE_POINT = 2000
# Half of the mistakes of a game that draws three shift the count, which would soon be dull.
_SHARE_OF_COUNTS_KEPT = 0.25
# Under an open reserve, a small phone has no room for a longer pile and the whole stock.
_LONGEST_PILE = 7


@dataclass(frozen=True)
class Wanted:
    rules: Rules
    difficulty: int
    kind: Kind | None = None

    def distance(self, difficulty: int, kind: Kind) -> tuple[bool, int]:
        """The kind counts for most."""
        return self.kind not in (None, kind), abs(difficulty - self.difficulty)

    def is_met_by(self, difficulty: int, kind: Kind) -> bool:
        """Some kinds are seldom very easy or very hard."""
        return self.distance(difficulty, kind) <= (False, 1 if self.kind else 0)


@dataclass(frozen=True)
class FindPuzzle:
    """A task. Each seed has a series of deals of its own."""

    wanted: Wanted
    # Any seed will do, so two searches for the same are one question.
    seed: str = field(compare=False)
    seconds: float = 2.0

    def run(self) -> Puzzle | None:
        """The first that is as wanted, or else the nearest. The time is looked at between deals."""
        wanted, found, until = self.wanted, [], thread_time() + self.seconds
        for number in count():
            if puzzle := puzzle_of(wanted.rules, f"{self.seed}-{number}", wanted.kind):
                if wanted.is_met_by(puzzle.difficulty, puzzle.reason.kind):
                    return puzzle
                found.append(puzzle)
            if thread_time() > until:
                break
        return min(found, key=lambda it: abs(it.difficulty - wanted.difficulty), default=None)


def kinds_in(rules: Rules) -> list[Kind]:
    """Those that a search can expect to find. Hardly any base is wrong for a simple reason."""
    only_if = {
        Kind.COUNT: rules.draw_size > 1,
        Kind.PASSED: rules.redeals is not None,
        Kind.RESERVE: rules.reserve_count == 1,
        Kind.BASE: False,
    }
    return [kind for kind in Kind if only_if.get(kind, True)]


def puzzle_of(rules: Rules, seed: str, kind: Kind | None = None) -> Puzzle | None:
    """From one simple player's game of one deal, if it lends itself and is of the kind."""
    # No game's seed has a colon, so this is never a deal that someone plays for a place.
    opening, chance = deal(rules, f"puzzle:{seed}"), Random(seed)
    luck = chance.getrandbits(32)
    is_won, line = play_simply(Layout(opening), STYLES[luck % len(STYLES)], luck)
    mistake = None if is_won else _mistake_in(opening, line)
    if not (puzzle := mistake and puzzle_from(mistake)) or kind not in (None, puzzle.reason.kind):
        return None
    if not kind and puzzle.reason.kind is Kind.COUNT and chance.random() > _SHARE_OF_COUNTS_KEPT:
        return None
    if (solvers := _simple_solvers(puzzle)) > _MOST_SOLVERS:
        return None
    return replace(puzzle, difficulty=_difficulty(solvers, cards_moved(puzzle.solution)))


def _mistake_in(opening: Position, line: Line) -> Mistake | None:
    path = play_line(opening, line)
    boundary = Boundary(path, Findings(-1, len(path)))
    boundary.bisect(_QUICK.states_a_search, searches=9)
    if (number := boundary.found.losing_move(len(line))) is None:
        return None
    before, move = path[number - 1], line[number - 1]
    longest = max(len(before[pile]) for pile in before.rules.tableau)
    if before.has_reserve_cards and longest > _LONGEST_PILE:
        return None
    win = solve(before, most_states=_QUICK.states_a_search).line
    return explain(Mistake(before, move, win), _QUICK) if win else None


def _simple_solvers(puzzle: Puzzle) -> int:
    """How many of the simple players come to the point with the game still winnable."""
    keeps_the_win = cache(partial(is_winnable, most_states=_STATES_AT_THE_POINT))
    solvers, trap = 0, puzzle.trap.partition(" ")[0]
    for game in islice(panel_games(puzzle.position), _PLAYERS):
        line = game.line[:_MOST_MOVES]
        if line and str(line[0]) != trap and (point := puzzle.point_in(line)):
            solvers += game.is_won or keeps_the_win(play_line(puzzle.position, line[:point])[-1])
    return solvers


def _difficulty(solvers: int, cards_to_move: int) -> int:
    if solvers >= _PLAYERS // 4:
        return 1
    return 2 if cards_to_move == 1 else 3 if cards_to_move <= 3 else 4
