"""The solver in a process of its own, so that a search never holds up a move."""

import logging
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

import psutil

from app.engine.errors import Refusal
from app.engine.position import Position
from app.solver.analysis import Analysis
from app.solver.process.messages import read_answer, write_question

# CPU time beyond the budget, for starting Python and for tidying up after a search.
SPARE_CPU_SECONDS = 3.0
# How long a child may sleep on a question, when it could have had the processor.
LONGEST_SLEEP = 3.0
# By the clock, however little of the processor the child gets.
LONGEST_SEARCH = 600.0
_SECONDS_BETWEEN_LOOKS = 0.25

# -I keeps the working directory and PYTHONPATH off the import path, and -S the installed
# packages, so the only `app` that the child can find is the one that this file is part of.
CHILD_COMMAND = (
    sys.executable,
    "-I",
    "-S",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); from app.solver.process.child import main; main()",
    str(Path(__file__).resolve().parents[3]),
)

log = logging.getLogger(__name__)

Child = subprocess.Popen[str]


class SolverProcess:
    """Takes one question at a time. Whatever goes wrong, the answer is None."""

    def __init__(self) -> None:
        # Guards the two fields below, so that no child starts after `close`.
        self._lock = Lock()
        self._child: Child | None = None
        self._closed = False

    def solve(self, position: Position, seconds: float) -> Analysis | None:
        try:
            child = self._running_child()
            return _ask(child, position, seconds) if child else None
        except (OSError, ValueError, LookupError, TypeError, Refusal) as error:
            if not self._closed:
                log.warning("The solver gave no answer and will be restarted: %r", error)
            self._stop_child()
            return None

    def close(self) -> None:
        """Ends the search under way too. Any thread may call this."""
        with self._lock:
            self._closed = True
        self._stop_child()

    def _running_child(self) -> Child | None:
        if (child := self._child) and child.poll() is not None:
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
    answered = Event()
    Thread(target=_watch, args=(child, seconds, answered), daemon=True).start()
    try:
        print(write_question(position, seconds), file=child.stdin, flush=True)
        answer = child.stdout.readline()
    finally:
        answered.set()
    if not answer:
        raise ChildProcessError("it crashed or hung")
    return read_answer(answer, position)


def _watch(child: Child, seconds: float, answered: Event) -> None:
    """Kills a child that hangs, which also ends the wait for its answer.

    The clock cannot tell a hung child from one that a busy machine starves. A hung one sleeps,
    or runs far past its budget. A starved one is ready to run, and is left to finish.
    """
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        first_used = used = process.cpu_times().user
        asked_at = worked_at = monotonic()
        while not answered.wait(_SECONDS_BETWEEN_LOOKS):
            now, used_before, used = monotonic(), used, process.cpu_times().user
            if used > used_before or _is_ready_to_run(process):
                worked_at = now
            if (
                used - first_used > seconds + SPARE_CPU_SECONDS
                or now - worked_at > LONGEST_SLEEP
                or now - asked_at > seconds + LONGEST_SEARCH
            ):
                child.kill()
                return


def _is_ready_to_run(process: psutil.Process) -> bool:
    return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
