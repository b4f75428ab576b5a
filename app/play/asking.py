"""The one way to ask the solver, for a request and for a background job alike."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from time import monotonic

from sqlalchemy import select

from app.clock import Millis
from app.engine.actions import read_line, write_line
from app.engine.layout import write_layout
from app.engine.position import Position
from app.play import games
from app.solver.analysis import Analysis, Verdict
from app.solver.questions import Priority, Question
from app.solver.queue import SolverQueue
from app.solver.tasks import Result, Solve, Task
from app.store.database import Database, upsert
from app.store.tables import answers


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
    db: Database
    now: Millis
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
        result = self._wait_for(self.ask(task, topic, seconds_tried=seconds_tried))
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

    def about(self, game_id: str, position: Position, seconds: float) -> Analysis | None:
        """None if patience ran out. The search goes on, and asking again finds its answer."""
        key = {"game_id": game_id, "position": _digest(position)}
        with self.db.read() as tx:
            stored = tx.execute(select(answers).filter_by(**key)).first()
        if stored and (stored.verdict != Verdict.UNKNOWN or stored.seconds >= seconds):
            return Analysis(Verdict(stored.verdict), read_line(stored.line))
        self.share.require_some_left()
        keep = partial(self._keep, key, seconds)
        return self._wait_for(self.ask(Solve(position, seconds), game_id, keep))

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

    def _wait_for(self, answer: Future[Result | None]) -> Result | None:
        with self.share.waiting() as may_wait, suppress(TimeoutError):
            return answer.result(self.patience() if may_wait else 0)
        return None

    def _keep(self, key: dict[str, str], seconds: float, analysis: Analysis) -> None:
        answer = {
            "verdict": analysis.verdict.value,
            "line": write_line(analysis.line),
            "seconds": seconds,
            "asked_at": self.now,
        }
        with self.db.write() as tx:
            games.hold(tx, key["game_id"])
            row = upsert(tx, answers).values(**key, **answer)
            tx.execute(row.on_conflict_do_update(index_elements=list(key), set_=answer))


def _digest(position: Position) -> str:
    text = json.dumps([write_layout(position.piles), position.redeals_used])
    return sha256(text.encode()).hexdigest()
