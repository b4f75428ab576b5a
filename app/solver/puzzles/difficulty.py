"""How hard a puzzle is, by how the simple players fare and how long its solution is."""

from functools import cache
from itertools import islice

from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.puzzles.puzzle import Puzzle, cards_moved
from app.solver.rating.panel import panel_games
from app.solver.solve import glance

PLAYERS = 16
_STATES_A_SEARCH = 2000
# No simple player takes longer than this to come to the point.
_MOST_MOVES = 60


def simple_solvers(puzzle: Puzzle) -> int:
    """How many of the simple players come to the point with the game still winnable."""

    @cache
    def is_winnable(position: Position) -> bool:
        return glance(position, _STATES_A_SEARCH).verdict is Verdict.WINNABLE

    solvers, trap = 0, puzzle.trap.partition(" ")[0]
    for game in islice(panel_games(puzzle.position), PLAYERS):
        line = game.line[:_MOST_MOVES]
        if line and str(line[0]) != trap and (point := puzzle.point_in(line)):
            solvers += game.is_won or is_winnable(play_line(puzzle.position, line[:point])[-1])
    return solvers


def difficulty_of(puzzle: Puzzle, solvers: int) -> int:
    cards = cards_moved(puzzle.solution)
    if solvers >= PLAYERS // 4:
        return 1
    return 2 if cards == 1 else 3 if cards <= 3 else 4
