"""`kabale` in a process of its own, forked from one that has already imported the site.

The imports are most of what a start costs. tests/hosting/test_installing.py starts it from nothing.
"""

import multiprocessing
import os
import sys

from app.cli import main

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "app.web.site.worker", "uvloop", "psycopg", "pytest"])


def _become_kabale(words, env, cwd, stdout, stderr, before):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for stream, file in (sys.stdout, stdout), (sys.stderr, stderr):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream.fileno())
    # uvicorn would hand its workers this descriptor, which they cannot inherit.
    sys.stdin = None
    sys.argv = ["kabale", *words]
    if before:
        before()
    main()


class Forked(FORKS.Process):
    """It leads a new session, appends to the two files, and can be watched as a `Popen` can.

    It first calls `before`, which can set it a limit or shorten one of its waits.
    """

    def __init__(self, words, env, cwd, stdout, stderr, before=None):
        super().__init__(target=_become_kabale, args=(words, env, cwd, stdout, stderr, before))
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            self.kill()
            raise TimeoutError(f"kabale has not ended in {timeout} seconds")
        return self.exitcode
