"""The fair player, who knows only the cards that it has seen, and never undoes.

It counts states and not time, so it plays alike on every machine.
"""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.knowledge import Knowledge, knowledge_of
from app.engine.moves import play
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.kernel import binding
from app.solver.kernel.binding import Goal, Layout
from app.solver.solve import solve
from app.solver.weights import weights_for

BEAM_WIDTH = 200
STATES_FOR_A_WIN = 200_000


class Plan(NamedTuple):
    goal: Goal
    # Empty if the goal is `NOTHING`. Only its last move shows a card that was unknown.
    line: Line


@dataclass(frozen=True)
class FairGame:
    plans: tuple[Plan, ...]
    end: Position

    @property
    def line(self) -> Line:
        return tuple(move for plan in self.plans for move in plan.line)

    @property
    def is_won(self) -> bool:
        return self.end.is_won


def plan(known: Knowledge) -> Plan:
    """Moves among the known cards, up to the one that shows another.

    Once nothing is unknown, it is the solver's win. Where neither is found, it is the way to the
    highest score.
    """
    if (position := known.position()) and (
        win := solve(position, most_states=STATES_FOR_A_WIN).line
    ):
        return Plan(Goal.WIN, win)
    goal, line = binding.plan(Layout(known), weights_for(known.rules).promise, BEAM_WIDTH)
    return Plan(goal, line)


def play_fairly(position: Position, remembered: Set[Card] = frozenset()) -> FairGame:
    """It starts out knowing the face-up cards and those remembered. The engine makes each move."""
    plans, seen = [], {*position.face_up_cards(), *remembered}
    while (next_plan := plan(knowledge_of(position, seen))).line:
        plans.append(next_plan)
        for move in next_plan.line:
            position = play(position, move)
        seen.update(position.face_up_cards())
        if next_plan.goal in (Goal.WIN, Goal.SCORE):
            break
    return FairGame(tuple(plans), position)
