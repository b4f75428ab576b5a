"""The solver in a process of its own, so that a search never holds up a move."""

import logging
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

import psutil

from app.solver.tasks import Result, Task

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

Child = subprocess.Popen[bytes]


class SolverProcess:
    """Takes one task at a time. Whatever goes wrong, the answer is None."""

    def __init__(self) -> None:
        # Guards the two fields below, so that no child starts after `close`.
        self._lock = Lock()
        self._child: Child | None = None
        self._closed = False

    def run(self, task: Task[Result]) -> Result | None:
        try:
            child = self._running_child()
            return _ask(child, task) if child else None
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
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


def _ask(child: Child, task: Task[Result]) -> Result:
    assert child.stdin is not None
    assert child.stdout is not None
    answered = Event()
    Thread(target=_watch, args=(child, task.seconds, answered), daemon=True).start()
    try:
        pickle.dump(task, child.stdin)
        child.stdin.flush()
        result: Result = pickle.load(child.stdout)
    finally:
        answered.set()
    return result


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
