"""The one way to ask the solver, for a request and for a background job alike."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from time import monotonic

from app.solver.questions import Priority, Question
from app.solver.queue import SolverQueue
from app.solver.tasks import Result, Task


class Share:
    """What an asker may take of the solver. This one, the server's own, has no limits."""

    @property
    def seconds_charged(self) -> float:
        return 0

    def require_some_left(self) -> None:
        """Called before each search, which it may refuse by raising."""

    def charge(self, seconds: float) -> None:
        """Called from the solver's thread, with the CPU time that it has used."""

    def waiting(self) -> AbstractContextManager[bool]:
        """Around each wait. Says whether the asker may wait at all."""
        return nullcontext(True)


@dataclass(frozen=True)
class Asker:
    queue: SolverQueue
    priority: Priority
    # How many seconds the asker can still wait. None is as long as the search takes.
    patience: Callable[[], float | None] = lambda: None
    share: Share = field(default_factory=Share)

    def at_most(self, seconds: float) -> "Asker":
        """The same asker, whose waits all end within so long from now."""
        ends_at = monotonic() + seconds

        def patience() -> float:
            left, own = self.patience(), max(ends_at - monotonic(), 0)
            return own if left is None else min(left, own)

        return replace(self, patience=patience)

    def run(self, task: Task[Result], seconds_tried: float = 0) -> Result | None:
        """For a deal that is nobody's yet, so an answer that comes too late is of no use."""
        if self.patience() == 0:
            return None
        self.share.require_some_left()
        topic = object()
        result = self.wait_for(self.ask(task, topic, seconds_tried=seconds_tried))
        self.queue.drop(topic)
        return result

    def in_turns(self) -> Callable[[Task[Result]], Result | None]:
        """Like `run`, for a series of tries. The longer it goes on, the more others go first."""
        seconds_tried = 0.0

        def run(task: Task[Result]) -> Result | None:
            nonlocal seconds_tried
            result = self.run(task, seconds_tried)
            seconds_tried += task.seconds
            return result

        return run

    def ask(
        self,
        task: Task[Result],
        topic: object,
        keep: Callable[[Result], None] | None = None,
        seconds_tried: float = 0,
    ) -> Future[Result | None]:
        """Neither waits nor refuses."""
        charge, charged = self.share.charge, self.share.seconds_charged
        question = Question(task, self.priority, topic, keep, charge, seconds_tried, charged)
        return self.queue.ask(question)

    def wait_for(self, answer: Future[Result | None]) -> Result | None:
        """None if patience ran out. The search goes on."""
        with self.share.waiting() as may_wait, suppress(TimeoutError):
            return answer.result(self.patience() if may_wait else 0)
        return None
