"""The fair player's game of a deal, as a mark to beat and as a game to watch."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, Self

from app.engine.moves import play_line
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.fair import play_fairly
from app.solver.stretches import Purpose, Stretch, joined, stretches_of


@dataclass(frozen=True)
class ComputerGame:
    score: int
    # As a board counts them: up to the last card that went home. A lost game's line may go on.
    moves: int
    # They tell of the deal's cards, which the two figures do not.
    stretches: tuple[Stretch, ...]

    @property
    def line(self) -> Line:
        return joined(self.stretches)

    def stretch_with(self, step: int) -> Stretch | None:
        """The one that holds the move which led to this step. None at the opening."""
        for stretch in self.stretches if step > 0 else ():
            if (step := step - len(stretch.line)) <= 0:
                return stretch
        return None

    def to_json(self) -> dict[str, Any]:
        stretches = [stretch.to_json() for stretch in self.stretches]
        return {"score": self.score, "moves": self.moves, "stretches": stretches}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        stretches = tuple(map(Stretch.from_json, stored["stretches"]))
        return cls(stored["score"], stored["moves"], stretches)


@dataclass(frozen=True)
class PlayAsComputer:
    """A task. It counts states, so `seconds` only gives it its place in the queue."""

    opening: Position
    seconds: float = 1.0

    def run(self) -> ComputerGame:
        line = play_fairly(self.opening).line
        scores = [position.score for position in play_line(self.opening, line)]
        stretches = stretches_of(self.opening, set(self.opening.face_up_cards()), line)
        return ComputerGame(scores[-1], scores.index(scores[-1]), _for_watching(stretches))


def _for_watching(stretches: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
    """A hint must stop at each new card, but one caption does for a run of draws."""
    told: list[Stretch] = []
    for goal, group in groupby(stretches, attrgetter("goal")):
        alike = list(group)
        told += [Stretch(goal, joined(alike))] if goal is Purpose.SEE_THE_STOCK else alike
    return tuple(told)
