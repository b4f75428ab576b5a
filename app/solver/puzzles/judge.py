"""How a player's moves in a puzzle stand. Any move that keeps the win is right."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from app.engine.actions import read_line
from app.engine.moves import draws, play, play_line
from app.engine.position import Position
from app.solver.analysis import Line, Verdict
from app.solver.puzzles.puzzle import Puzzle
from app.solver.reasons.finder import FindReason
from app.solver.reasons.reason import Mistake, Reason
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings
from app.solver.solve import glance, solve

# About a fifth of a second, so that a player's try counts as a quick question.
STATES_FOR_A_TRY = 150_000


class Ruling(StrEnum):
    WINNABLE = "winnable"
    SOLVED = "solved"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judgement:
    ruling: Ruling
    # If it is lost, and a simple reason was found.
    reason: Reason | None = None


@dataclass(frozen=True)
class JudgeMoves:
    """A task: judges the latest moves, which follow a line that has kept the win."""

    puzzle: Puzzle
    earlier: Line
    latest: Line
    seconds: float = 0.25

    def without_a_search(self) -> Judgement | None:
        puzzle, before, after = self.puzzle, self._path[len(self.earlier)], self._path[-1]
        trap = read_line(puzzle.trap)[0]
        if before == puzzle.position and play(before, trap) in self._path[len(self.earlier) :]:
            return Judgement(Ruling.LOST, puzzle.reason)
        comes_round = before in draws(after)
        return self._kept() if comes_round or after in puzzle.path else None

    def run(self) -> Judgement:
        if known := self.without_a_search():
            return known
        match glance(self._path[-1], STATES_FOR_A_TRY).verdict:
            case Verdict.WINNABLE:
                return self._kept()
            case Verdict.LOST:
                return Judgement(Ruling.LOST, self._reason())
        return Judgement(Ruling.UNKNOWN)

    @cached_property
    def _path(self) -> list[Position]:
        return play_line(self.puzzle.position, self.earlier + self.latest)

    def _kept(self) -> Judgement:
        is_solved = self.puzzle.point_in(self.earlier + self.latest) is not None
        return Judgement(Ruling.SOLVED if is_solved else Ruling.WINNABLE)

    def _reason(self) -> Reason | None:
        # Of several draws, any may be the one that lost.
        boundary = Boundary(self._path, Findings(len(self.earlier), len(self._path) - 1))
        boundary.bisect(STATES_FOR_A_TRY // 10, searches=10)
        if not boundary.found.is_settled:
            return None
        before = self._path[kept := boundary.found.last_winnable]
        win = self.puzzle.win_from(before) or solve(before, most_states=STATES_FOR_A_TRY).line
        move = self.latest[kept - len(self.earlier)]
        return FindReason(Mistake(before, move, win)).run() if win else None
