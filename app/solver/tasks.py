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
from app.solver.rating.odds import is_seldom_won
from app.solver.rating.panel import panel_games
from app.solver.solve import glance, solve, starts_well

Result = TypeVar("Result", covariant=True)

# Most winnable deals are solved quickly, so many short tries beat a few long ones.
# The limits are in states, for one deck and for two.
_STATES_A_TRY = {1: 1000, 2: 6000}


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
        """A simulated player's win or a glance proves the deal. A full search shortens the line."""
        lines = []
        if self.level:
            band = bands_of(self.rules)[self.level]
            if not (rating := rating_within(band, panel_games(opening))):
                return []
            lines += [rating.line] if rating.wins else []
        elif is_seldom_won(self.rules) and not starts_well(opening):
            # Nearly all the quick wins are among the few deals that start well.
            return []
        elif found := glance(opening, _STATES_A_TRY[self.rules.decks]).line:
            lines.append(found)
        else:
            return []
        analysis = solve(opening, self.seconds)
        return [*lines, analysis.line] if analysis.verdict is Verdict.WINNABLE else lines
