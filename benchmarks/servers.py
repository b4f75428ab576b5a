"""Servers to measure, each a process of its own on loopback, with a database of its own."""

import os
import re
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import URL

from app.settings import Settings
from app.store.database import Database
from app.store.migrate import migrate

KABALE = Path(sysconfig.get_path("scripts"), "kabale")


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    data_dir: str

    @property
    def database(self) -> URL:
        return Settings(data_dir=Path(self.data_dir), database_url=None).database

    def cpu_seconds(self) -> float:
        """Of the process that answers requests, without its solver."""
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def solver_megabytes(self) -> float:
        """With one worker, the solver is the server's only child."""
        return sum(child.memory_info().rss for child in self.process.children()) / 1e6


@contextmanager
def kabale(
    fill: Callable[[Database], None] | None = None, other: Path | None = None, at_rest: bool = True
) -> Iterator[Server]:
    """`kabale serve`. `fill` puts things in the database before it starts.

    `other` is the `kabale` command of another checkout, to run in place of this one's.
    """
    with TemporaryDirectory() as folder:
        if fill:
            url = Settings(data_dir=Path(folder), database_url=None).database
            migrate(url)
            with closing(Database(url)) as db:
                fill(db)
        env = {name: text for name, text in os.environ.items() if not name.startswith("KABALE_")}
        env |= {"KABALE_DATA_DIR": folder, "KABALE_RATE_LIMIT": "off"}
        if other:
            env.pop("PYTHONPATH", None)
        with _running([str(other or KABALE), "serve", "--port", "0"], env) as server:
            if at_rest:
                _wait_for_rest(server.process)
            yield server


@contextmanager
def empty_site() -> Iterator[Server]:
    with _running([sys.executable, "-m", "benchmarks.empty_site"], dict(os.environ)) as server:
        yield server


@contextmanager
def _running(command: list[str], env: dict[str, str]) -> Iterator[Server]:
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())):
                sys.exit("The server did not start.")
            server = Server(
                int(address[1]), psutil.Process(process.pid), env.get("KABALE_DATA_DIR", "")
            )
            yield server
        finally:
            process.terminate()


def _wait_for_rest(process: psutil.Process) -> None:
    """A new site first proves a stock of deals, which would be counted against its moves."""

    def spent() -> float:
        return sum(member.cpu_times().user for member in [process, *process.children()])

    before = -1.0
    while (now := spent()) - before > 0.02:
        before = now
        time.sleep(1)
