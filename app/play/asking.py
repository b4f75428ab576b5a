"""The one way to ask the solver, for a request and for a background job alike."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from sqlalchemy import select

from app.clock import Millis
from app.engine.actions import read_line, write_line
from app.engine.layout import write_layout
from app.engine.position import Position
from app.play import games
from app.solver.analysis import Analysis, Verdict
from app.solver.process.queue import Priority, Question, SolverQueue
from app.solver.tasks import Result, Solve, Task
from app.store.database import Database, upsert
from app.store.tables import answers


@dataclass(frozen=True)
class Asker:
    queue: SolverQueue
    db: Database
    now: Millis
    priority: Priority
    # How many seconds the asker can still wait. None is as long as the search takes.
    patience: Callable[[], float | None] = lambda: None
    # Called before each search, which it may refuse by raising.
    charge: Callable[[], None] = lambda: None

    def at_most(self, seconds: float) -> "Asker":
        """The same asker, with less patience."""

        def patience() -> float:
            left = self.patience()
            return seconds if left is None else min(left, seconds)

        return replace(self, patience=patience)

    def run(self, task: Task[Result]) -> Result | None:
        """For a deal that is nobody's yet, so an answer that comes too late is of no use."""
        question = Question(task, self.priority, topic=object())
        result = self._wait_for(question)
        self.queue.drop(question.topic)
        return result

    def about(self, game_id: str, position: Position, seconds: float) -> Analysis | None:
        """None if patience ran out. The search goes on, and asking again finds its answer."""
        key = {"game_id": game_id, "position": _digest(position)}
        with self.db.read() as tx:
            stored = tx.execute(select(answers).filter_by(**key)).first()
        if stored and (stored.verdict != Verdict.UNKNOWN or stored.seconds >= seconds):
            return Analysis(Verdict(stored.verdict), read_line(stored.line))
        keep = partial(self._keep, key, seconds)
        return self._wait_for(Question(Solve(position, seconds), self.priority, game_id, keep))

    def _wait_for(self, question: Question[Result]) -> Result | None:
        self.charge()
        try:
            return self.queue.ask(question).result(self.patience())
        except TimeoutError:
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
