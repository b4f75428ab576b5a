"""The queue for the solver: one question at a time, players before background work."""

from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from enum import IntEnum, auto
from threading import Condition, Thread
from typing import Protocol

from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis

MOST_WAITING = 8


class Solver(Protocol):
    def solve(self, position: Position, seconds: float) -> Analysis: ...
    def close(self) -> None: ...


class Priority(IntEnum):
    PLAYER = auto()
    BACKGROUND = auto()


@dataclass(frozen=True, eq=False)
class _Question:
    position: Position
    seconds: float
    priority: Priority
    answer: Future[Analysis] = field(default_factory=Future)


class SolverQueue:
    """Safe to share between threads. A question that is turned away is answered `unknown`."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._changed = Condition()
        self._waiting: list[_Question] = []
        self._closed = False
        Thread(target=self._answer_in_turn, name="solver", daemon=True).start()

    def solve(
        self, position: Position, seconds: float, priority: Priority, patience: float | None = None
    ) -> Analysis:
        """`seconds` is the search's CPU budget, and `patience` the longest wait by the clock."""
        question = _Question(position, seconds, priority)
        with self._changed:
            # Only those who would be served first count, so background work never shuts
            # a player out.
            ahead = sum(other.priority <= priority for other in self._waiting)
            if self._closed or ahead >= MOST_WAITING or patience == 0:
                return UNDECIDED
            self._waiting.insert(ahead, question)
            self._changed.notify()
        if wait([question.answer], patience).done:
            return question.answer.result()
        with self._changed:
            if question in self._waiting:
                self._waiting.remove(question)
        return UNDECIDED

    def close(self) -> None:
        """Ends the search, and sends away those who wait and all who come later."""
        with self._changed:
            self._closed = True
            while self._waiting:
                self._waiting.pop().answer.set_result(UNDECIDED)
            self._changed.notify()
        self._solver.close()

    def _answer_in_turn(self) -> None:
        while question := self._next():
            try:
                question.answer.set_result(self._solver.solve(question.position, question.seconds))
            except Exception as error:
                question.answer.set_exception(error)

    def _next(self) -> _Question | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return self._waiting.pop(0) if self._waiting else None
