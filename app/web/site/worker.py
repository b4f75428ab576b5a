"""What uvicorn runs in each worker process."""

import gc
import os
import signal
from functools import partial
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

from fastapi import FastAPI

from app import deadline
from app.settings import load_settings
from app.solver.queue import SolverQueue
from app.web.site.application import create_app

_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def site() -> FastAPI:
    if parent := parent_process():
        Thread(target=_stop_after, args=[parent], daemon=True).start()
    solver = SolverQueue()
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, partial(_end_waits, solver, signal.getsignal(stop)))
    app = create_app(load_settings(), solver)
    # What is loaded by now stays, and a request leaves hardly a cycle to look for.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return app


def _end_waits(solver: SolverQueue, uvicorns_handler: Any, *details: object) -> None:
    """uvicorn tells the app of a stop only after the last reply, which a wait would delay."""
    deadline.end_all_soon()
    Thread(target=solver.close).start()
    uvicorns_handler(*details)


def _stop_after(parent: BaseProcess) -> None:
    """A parent that is killed cannot stop its workers, and they would keep the port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
