"""How a player's moves in a puzzle stand. Any move that keeps the win is right."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf

from app.engine.actions import read_line
from app.engine.moves import play, play_line
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.puzzles.puzzle import Puzzle
from app.solver.reasons.steps import Line
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings
from app.solver.review.mistake import STATES_FOR_A_TRY, Mistake, with_reason
from app.solver.solve import solve


class Standing(StrEnum):
    WINNABLE = "winnable"
    SOLVED = "solved"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judgement:
    standing: Standing
    # If it is lost: how many moves of the line kept the win, and the one after them.
    # There is no mistake if the search could not tell which move lost.
    kept: int = 0
    mistake: Mistake | None = None


@dataclass(frozen=True)
class JudgeLine:
    """A task. Making one of an illegal line raises `Illegal`, so it never gets to the queue."""

    puzzle: Puzzle
    line: Line
    seconds: float = 0.25

    def __post_init__(self) -> None:
        play_line(self.puzzle.position, self.line)

    def run(self) -> Judgement:
        puzzle, path = self.puzzle, play_line(self.puzzle.position, self.line)
        win, trap = read_line(puzzle.win), read_line(puzzle.trap)[0]
        if path[1:2] == [play(path[0], trap)]:
            return Judgement(Standing.LOST, 0, Mistake(path[0], trap, win, puzzle.reason))
        point = puzzle.point_in(path, self.line)
        # Moves after the point do not count.
        path = path if point is None else path[: point + 1]
        if path[-1] in play_line(path[0], puzzle.solution):
            verdict = Verdict.WINNABLE
        else:
            verdict = solve(path[-1], most_states=STATES_FOR_A_TRY).verdict
        if verdict is Verdict.LOST:
            return self._lost(path)
        if verdict is Verdict.UNKNOWN:
            return Judgement(Standing.UNKNOWN)
        return Judgement(Standing.WINNABLE if point is None else Standing.SOLVED)

    def _lost(self, path: list[Position]) -> Judgement:
        boundary = Boundary(path, Findings(0, len(path) - 1, self.puzzle.win), inf)
        # A page asks after each move, so it is mostly the last that lost.
        boundary.try_the_last_undecided(STATES_FOR_A_TRY)
        boundary.bisect(STATES_FOR_A_TRY // 10, searches=10)
        kept = (found := boundary.found).last_winnable
        if not found.is_settled:
            return Judgement(Standing.LOST, kept)
        win = solve(path[kept], most_states=STATES_FOR_A_TRY).line or read_line(found.win)
        return Judgement(Standing.LOST, kept, with_reason(path[kept], self.line[kept], win))
