"""A task as it is put to the solver: how urgent it is, and what becomes of its answer."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from typing import Any, Generic

from app.solver.advice import Advice, Advise
from app.solver.analysis import UNDECIDED
from app.solver.tasks import Result, Solve, Task

# A search starts afresh in each turn, so each is several times as long as the last.
_SECONDS_OF_EARLY_TURNS = (0.05, 0.25)


class Priority(IntEnum):
    PLAYER = auto()
    COACH = auto()
    REVIEW = auto()
    BACKGROUND = auto()
    # Only when the solver has nothing else to do.
    SPARE = auto()


@dataclass(frozen=True)
class Question(Generic[Result]):
    task: Task[Result]
    priority: Priority
    # What it is about, such as a game's id, so that it can be dropped once it is out of date.
    topic: object
    # Called with the answer before anyone is told, and even if nobody is waiting any more.
    keep: Callable[[Result], None] | None = field(default=None, compare=False)
    # Called with the CPU time of each turn.
    charge: Callable[[float], None] = field(default=lambda _: None, compare=False)
    # The budgets of the tasks that were tried in vain for the same purpose.
    seconds_tried: float = field(default=0, compare=False)
    # The CPU time that whoever asks has lately used.
    seconds_charged: float = field(default=0, compare=False)

    def turns(self) -> list[Task[Any]]:
        """Each is taken only if the one before it ran out of time."""
        if not isinstance(task := self.task, Solve | Advise):
            return [task]
        early = (seconds for seconds in _SECONDS_OF_EARLY_TURNS if seconds < task.seconds)
        return [*(replace(task, seconds=seconds) for seconds in early), task]


def ran_out_of_time(result: object) -> bool:
    return not result.is_settled if isinstance(result, Advice) else result == UNDECIDED
