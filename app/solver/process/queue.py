"""The queue for the solver: one question at a time, the most urgent first."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum, auto
from threading import Condition, Thread
from typing import Any, Generic, Protocol

from app.solver.tasks import Result, Task

# A question is turned away if those ahead of it may take this much CPU time.
MOST_SECONDS_AHEAD = 16


class Solver(Protocol):
    def run(self, task: Task[Result]) -> Result | None: ...
    def close(self) -> None: ...


class Priority(IntEnum):
    PLAYER = auto()
    COACH = auto()
    REVIEW = auto()
    BACKGROUND = auto()


@dataclass(frozen=True)
class Question(Generic[Result]):
    task: Task[Result]
    priority: Priority
    # What it is about, such as a game's id, so that it can be dropped once it is out of date.
    topic: object
    # Called with the answer before anyone is told, and even if nobody is waiting any more.
    keep: Callable[[Result], None] | None = field(default=None, compare=False)


class SolverQueue:
    """Safe to share between threads."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._changed = Condition()
        self._waiting: list[Question[Any]] = []
        # Of those that wait, and of the one being searched.
        self._answers: dict[Question[Any], Future[Any]] = {}
        self._closed = False
        Thread(target=self._answer_each, name="solver", daemon=True).start()

    def ask(self, question: Question[Result]) -> Future[Result | None]:
        """Returns at once. Asking again before the answer has come costs no second search.

        The answer is None if the queue was full, the question dropped or the solver dead.
        """
        with self._changed:
            if question in self._answers:
                return self._answers[question]
            answer: Future[Result | None] = Future()
            # Only those who would be served first count, so background work never shuts
            # a player out.
            ahead = [other for other in self._waiting if other.priority <= question.priority]
            if self._closed or sum(other.task.seconds for other in ahead) >= MOST_SECONDS_AHEAD:
                answer.set_result(None)
            else:
                self._waiting.insert(len(ahead), question)
                self._answers[question] = answer
                self._changed.notify()
            return answer

    def drop(self, topic: object) -> None:
        """A search that has begun goes on, since stopping it would cost a new process."""
        with self._changed:
            for question in [other for other in self._waiting if other.topic == topic]:
                self._waiting.remove(question)
                self._answers.pop(question).set_result(None)

    def close(self) -> None:
        """Ends the search, and sends away those who wait and all who come later."""
        with self._changed:
            self._closed = True
            while self._waiting:
                self.drop(self._waiting[0].topic)
            self._changed.notify()
        self._solver.close()

    def _answer_each(self) -> None:
        while question := self._next():
            try:
                result = self._solver.run(question.task)
                if result is not None and question.keep:
                    question.keep(result)
            except Exception as error:
                self._take_answer(question).set_exception(error)
            else:
                self._take_answer(question).set_result(result)

    def _next(self) -> Question[Any] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return self._waiting.pop(0) if self._waiting else None

    def _take_answer(self, question: Question[Any]) -> Future[Any]:
        with self._changed:
            return self._answers.pop(question)
