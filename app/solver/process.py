"""The solver in a process of its own, so that a search never holds up a move."""

import logging
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer

from app.engine.errors import Refusal
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis
from app.solver.messages import read_answer, write_question
from app.solver.turns import Turns

MOST_WAITING = 8
LONGEST_WAIT = 8.0
# The budget is CPU time, and a busy machine gives the child only a share of the clock.
CLOCK_SECONDS_PER_CPU_SECOND = 3
START_UP_SECONDS = 3.0

# -I keeps the working directory and PYTHONPATH off the import path, and -S the installed
# packages, so the only `app` that the child can find is the one that this file is part of.
CHILD_COMMAND = (
    sys.executable,
    "-I",
    "-S",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); from app.solver.child import main; main()",
    str(Path(__file__).resolve().parents[2]),
)

log = logging.getLogger(__name__)

Child = subprocess.Popen[str]


class SolverProcess:
    """Safe to share between threads. Whatever goes wrong, the answer is `unknown`."""

    def __init__(self) -> None:
        self._turns = Turns(MOST_WAITING)
        # Guards the two fields below, so that no child starts after `close`.
        self._lock = Lock()
        self._child: Child | None = None
        self._closed = False

    def solve(self, position: Position, seconds: float, *, background: bool = False) -> Analysis:
        """Blocks until there is an answer. Background calls let all others go first."""
        with self._turns.turn(LONGEST_WAIT, background=background) as granted:
            if not granted:
                return UNDECIDED
            try:
                child = self._running_child()
                return _ask(child, position, seconds) if child else UNDECIDED
            except (OSError, ValueError, LookupError, TypeError, Refusal) as error:
                if not self._closed:
                    log.warning("The solver gave no answer and will be restarted: %r", error)
                self._stop_child()
                return UNDECIDED

    def close(self) -> None:
        self._turns.close()
        with self._lock:
            self._closed = True
        self._stop_child()

    def _running_child(self) -> Child | None:
        if self._child and self._child.poll() is not None:
            self._stop_child()
        with self._lock:
            if self._child is None and not self._closed:
                # A process group of its own keeps the terminal's Ctrl-C from the child. A session
                # would too, but Linux shares the CPU by session, whatever the child's priority.
                self._child = subprocess.Popen(
                    CHILD_COMMAND,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    encoding="utf-8",
                    process_group=0,
                )
            return self._child

    def _stop_child(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            # Leaving the block closes the pipes and waits for the exit.
            with suppress(OSError), child:
                child.kill()


def _ask(child: Child, position: Position, seconds: float) -> Analysis:
    assert child.stdin is not None
    assert child.stdout is not None
    # Killing a child that hangs also ends the wait for its answer.
    watchdog = Timer(START_UP_SECONDS + seconds * CLOCK_SECONDS_PER_CPU_SECOND, child.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        print(write_question(position, seconds), file=child.stdin, flush=True)
        answer = child.stdout.readline()
    finally:
        watchdog.cancel()
    if not answer:
        raise ChildProcessError("it crashed or ran out of time")
    return read_answer(answer, position)
