"""The solver's two threads, and the queue in front of them."""

import logging
import os
import sys
from bisect import bisect
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter, methodcaller
from queue import SimpleQueue
from threading import Condition, Thread
from time import thread_time
from typing import Any

from app.solver.questions import Priority, Question, ran_out_of_time
from app.solver.tasks import Result, Task

# A question is turned away if the turns ahead of it may take this much CPU time.
MOST_SECONDS_AHEAD = 16
# A search's memory grows with its time, so only one of the threads takes longer turns than this.
# The other is soon free for a quick question, whatever the first is doing.
SHORT_TURN_SECONDS = 0.25
# A quarter of a contended core. A search is often waited for, and now and then holds Python's lock.
NICENESS = 5

log = logging.getLogger("kabale")


@dataclass(eq=False)
class _Ticket:
    question: Question[Any]
    # Those that have not begun.
    turns: list[Task[Any]]
    answer: Future[Any] = field(default_factory=Future)
    is_dropped: bool = False

    @property
    def rank(self) -> tuple[Priority, float, float]:
        """Among the equally urgent, whoever needs least goes first, then whoever has used least."""
        question = self.question
        seconds = question.seconds_tried + self.turns[0].seconds
        return question.priority, seconds, question.seconds_charged


class SolverQueue:
    """Safe to share between threads. Its own never keep the process from ending."""

    def __init__(self, run: Callable[[Task[Any]], Any] = methodcaller("run")) -> None:
        self._run = run
        self._changed = Condition()
        self._waiting: list[_Ticket] = []
        # Of all questions that have no answer yet.
        self._tickets: dict[Question[Any], _Ticket] = {}
        self._results: SimpleQueue[tuple[_Ticket, Any] | None] = SimpleQueue()
        self._closed = False
        for longest in SHORT_TURN_SECONDS, inf:
            Thread(target=self._search, args=[longest], name="solver", daemon=True).start()
        Thread(target=self._deliver, name="answers", daemon=True).start()

    def ask(self, question: Question[Result]) -> Future[Result | None]:
        """Returns at once. Asking again before the answer has come costs no second search.

        The answer is None if the queue was full or closed, the question dropped or the task failed.
        """
        with self._changed:
            if ticket := self._tickets.get(question):
                ticket.is_dropped = False
                return ticket.answer
            ticket = _Ticket(question, question.turns())
            if self._line_up(ticket):
                self._tickets[question] = ticket
            else:
                ticket.answer.set_result(None)
            return ticket.answer

    def drop(self, topic: object) -> None:
        """A turn that has begun goes on, and is the question's last."""
        with self._changed:
            dropped = [each for each in self._waiting if each.question.topic == topic]
            for ticket in dropped:
                self._waiting.remove(ticket)
                del self._tickets[ticket.question]
            for question, ticket in self._tickets.items():
                ticket.is_dropped |= question.topic == topic
        for ticket in dropped:
            ticket.answer.set_result(None)

    def close(self) -> None:
        """Sends away all who wait, even for a search under way, and all who come later."""
        with self._changed:
            self._closed = True
            unanswered, self._tickets, self._waiting = self._tickets.values(), {}, []
            self._changed.notify_all()
        self._results.put(None)
        for ticket in unanswered:
            ticket.answer.set_result(None)

    def _line_up(self, ticket: _Ticket) -> bool:
        """Only those who would be served first count, so no backlog shuts a quick hint out."""
        place = bisect(self._waiting, ticket.rank, key=attrgetter("rank"))
        ahead = sum(other.turns[0].seconds for other in self._waiting[:place])
        if self._closed or ticket.is_dropped or ahead >= MOST_SECONDS_AHEAD:
            return False
        self._waiting.insert(place, ticket)
        self._changed.notify_all()
        return True

    def _search(self, longest: float) -> None:
        # Elsewhere this would lower the priority of the whole process.
        if sys.platform == "linux":
            os.nice(NICENESS)
        while turn := self._next_turn(longest):
            ticket, task = turn
            result = self._result_of(task, ticket.question)
            if ticket.turns and ran_out_of_time(result):
                with self._changed:
                    if self._line_up(ticket):
                        continue
                result = None
            self._results.put((ticket, result))

    def _next_turn(self, longest: float) -> tuple[_Ticket, Task[Any]] | None:
        with self._changed:
            while not self._closed:
                for ticket in self._waiting:
                    if ticket.turns[0].seconds <= longest:
                        self._waiting.remove(ticket)
                        return ticket, ticket.turns.pop(0)
                self._changed.wait()
        return None

    def _result_of(self, task: Task[Any], question: Question[Any]) -> Any:
        started = thread_time()
        try:
            return self._run(task)
        except Exception:
            log.exception("A search failed")
            return None
        finally:
            question.charge(thread_time() - started)

    def _deliver(self) -> None:
        """Keeping an answer locks the database, which a thread of low priority must not do."""
        while (found := self._results.get()) and not self._closed:
            ticket, result = found
            try:
                if result is not None and ticket.question.keep:
                    ticket.question.keep(result)
            except Exception as error:
                if self._take_back(ticket):
                    ticket.answer.set_exception(error)
            else:
                if self._take_back(ticket):
                    ticket.answer.set_result(result)

    def _take_back(self, ticket: _Ticket) -> bool:
        """False if `close` has answered it meanwhile."""
        with self._changed:
            return self._tickets.pop(ticket.question, None) is not None
