"""The program that runs in the solver's process. It answers each line on standard input."""

import os
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from app.solver.process.messages import read_question, write_answer
from app.solver.solve import solve

MEMORY_CAP = 256 * 2**20
# A tenth of a contended core. Any lower, and a busy machine could not prepare its daily deals.
NICENESS = 10


def main() -> None:
    _keep_out_of_the_way()
    questions: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=(questions,), daemon=True).start()
    # Out of memory, the child just ends: the server answers `unknown` and starts another.
    with suppress(BrokenPipeError, MemoryError):
        while True:
            print(write_answer(solve(*read_question(questions.get()))), flush=True)
    # A normal exit would try to flush the broken pipe again, and complain.
    os._exit(0)


def _listen(questions: SimpleQueue[str]) -> None:
    """Input ends when the server does, however it died. This thread notices in mid-search."""
    for line in sys.stdin:
        questions.put(line)
    os._exit(0)


def _keep_out_of_the_way() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # Refused where a lower cap is already in force, and on some systems altogether.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
