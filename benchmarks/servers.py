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
        """With any processes that it has started."""
        family = [self.process, *self.process.children()]
        return sum(sum(member.cpu_times()[:2]) for member in family)

    def solver_seconds(self) -> float:
        """Its threads are known by their low priority, which they have only on Linux."""
        usual = self.process.nice()
        return sum(
            thread.user_time + thread.system_time
            for member in [self.process, *self.process.children()]
            for thread in member.threads()
            if os.getpriority(os.PRIO_PROCESS, thread.id) > usual
        )

    def megabytes(self) -> float:
        family = [self.process, *self.process.children()]
        return sum(member.memory_info().rss for member in family) / 1e6


@contextmanager
def kabale(
    fill: Callable[[Database], None] | None = None,
    other: Path | None = None,
    *,
    at_rest: bool = True,
    rate_limit: bool = False,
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
        env |= {"KABALE_DATA_DIR": folder, "KABALE_RATE_LIMIT": str(rate_limit)}
        if other:
            env.pop("PYTHONPATH", None)
        with _running([str(other or KABALE), "serve", "--port", "0"], env) as server:
            if at_rest:
                wait_for_rest(server)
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


def wait_for_rest(server: Server) -> None:
    """A new site first finds a week of daily deals, which would be counted against its moves."""
    before = -1.0
    while (now := server.cpu_seconds()) - before > 0.02:
        before = now
        time.sleep(1)
