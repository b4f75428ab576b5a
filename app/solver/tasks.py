"""What the solver can be asked to do. Tasks are short, so that an urgent one soon has its turn."""

from dataclasses import dataclass
from time import thread_time
from typing import Protocol, TypeVar

from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Analysis, Line
from app.solver.fair import play_fairly
from app.solver.rating.levels import Level, bands_of, is_in_band
from app.solver.rating.panel import panel_games
from app.solver.solve import glance, solve

Result = TypeVar("Result", covariant=True)

# Most winnable deals are solved quickly, so many short tries beat a few long ones.
# The limits are in states, for one deck and for two.
_STATES_A_TRY = {1: 1000, 2: 12_000}
# The deal is known to be won by then, and this only looks for a shorter way.
_STATES_FOR_PAR = 30_000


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
    line: Line
    # None if it was not rated.
    level: Level | None = None


@dataclass(frozen=True)
class Sift:
    """Looks through some seeds for a deal that can be won, and has the level if one is given."""

    rules: Rules
    level: Level | None
    seeds: tuple[str, ...]
    seconds: float = 0.1

    def run(self) -> list[ProvenDeal]:
        """The first such deal, or none. The time is looked at only between deals."""
        until = thread_time() + self.seconds
        for seed in self.seeds:
            if lines := self._wins(opening := deal(self.rules, seed)):
                lines.append(solve(opening, most_states=_STATES_FOR_PAR).line)
                return [ProvenDeal(self.rules, seed, min(filter(None, lines), key=len), self.level)]
            if thread_time() > until:
                break
        return []

    def _wins(self, opening: Position) -> list[Line]:
        """A deal has a level only if the fair player wins it, so that it takes no luck."""
        if not self.level:
            line = glance(opening, _STATES_A_TRY[self.rules.decks]).line
            return [line] if line else []
        if not is_in_band(bands_of(self.rules)[self.level], panel_games(opening)):
            return []
        game = play_fairly(opening)
        return [game.line] if game.is_won else []
