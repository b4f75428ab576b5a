"""What the solver can be asked to do. Tasks are short, so that an urgent one soon has its turn."""

from dataclasses import dataclass
from time import process_time
from typing import Protocol, TypeVar

from app.engine.actions import Move
from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Analysis, Verdict
from app.solver.rating.levels import Level, bands_of, rating_within
from app.solver.rating.panel import panel_games
from app.solver.solve import solve

Result = TypeVar("Result", covariant=True)


class Task(Protocol[Result]):
    @property
    def seconds(self) -> float:
        """Its budget of CPU time."""

    def run(self) -> Result: ...


@dataclass(frozen=True)
class Solve:
    position: Position
    seconds: float

    def run(self) -> Analysis:
        return solve(self.position, self.seconds)


@dataclass(frozen=True)
class ProvenDeal:
    rules: Rules
    seed: str
    line: tuple[Move, ...]
    # None if it was not rated.
    level: Level | None = None


@dataclass(frozen=True)
class Sift:
    """Looks through some seeds for a deal that can be won, and has the level if one is given."""

    rules: Rules
    level: Level | None
    seeds: tuple[str, ...]
    # Most winnable deals are solved quickly, so many short tries beat a few long ones.
    seconds: float = 0.3

    def run(self) -> list[ProvenDeal]:
        """The first such deal, or none."""
        until = process_time() + self.seconds
        for seed in self.seeds:
            if lines := self._wins(deal(self.rules, seed)):
                return [ProvenDeal(self.rules, seed, min(lines, key=len), self.level)]
            if process_time() > until:
                break
        return []

    def _wins(self, opening: Position) -> list[tuple[Move, ...]]:
        """A simulated player's win proves the deal too, but the search's is usually shorter."""
        lines = []
        if self.level:
            band = bands_of(self.rules)[self.level]
            if not (rating := rating_within(band, panel_games(opening))):
                return []
            lines += [rating.line] if rating.wins else []
        analysis = solve(opening, self.seconds)
        return [*lines, analysis.line] if analysis.verdict is Verdict.WINNABLE else lines
