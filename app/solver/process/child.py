"""The program that runs in the solver's process. It runs each task on standard input.

Tasks and results are pickled, as `multiprocessing` would do. They pass only between the server and
its own child, and are never stored.
"""

import os
import pickle
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from app.solver.tasks import Task

MEMORY_CAP = 256 * 2**20
# A tenth of a contended core. Any lower, and a busy machine could not prepare its daily deals.
NICENESS = 10


def main() -> None:
    _keep_out_of_the_way()
    tasks: SimpleQueue[Task[object]] = SimpleQueue()
    Thread(target=_listen, args=(tasks,), daemon=True).start()
    # Out of memory, the child just ends: the server answers `unknown` and starts another.
    with suppress(BrokenPipeError, MemoryError):
        while True:
            pickle.dump(tasks.get().run(), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # A normal exit would try to flush the broken pipe again, and complain.
    os._exit(0)


def _listen(tasks: SimpleQueue[Task[object]]) -> None:
    """Input ends when the server does, however it died. This thread notices in mid-search."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _keep_out_of_the_way() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # Refused where a lower cap is already in force, and on some systems altogether.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
