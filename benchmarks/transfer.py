"""A million actions from SQLite to PostgreSQL and back. Give the URL of an empty database."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from app.store.database import Database
from app.store.migrate import migrate
from app.store.urls import read_url
from benchmarks.growth import store_a_million_actions
from benchmarks.servers import KABALE


def measure(label: str, source: str, *words: str) -> float:
    """Prints the command's time and its peak memory, which it returns."""
    env = os.environ | {"KABALE_DATABASE_URL": source}
    started, peak = perf_counter(), 0.0
    with subprocess.Popen([KABALE, *words], env=env, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            peak = max(peak, psutil.Process(command.pid).memory_info().rss / 1e6)
            sleep(0.02)
    if command.returncode:
        sys.exit(command.returncode)
    print(f"{label}: {perf_counter() - started:.1f} s, {peak:.0f} MB")
    return peak


def main(postgresql: str, folder: Path) -> None:
    empty, full = f"sqlite:///{folder / 'empty.db'}", f"sqlite:///{folder / 'full.db'}"
    for url in (empty, full):
        migrate(read_url(url))
    with closing(Database(read_url(full))) as db:
        store_a_million_actions(db)
    # The target may have tables, so the empty transfer leaves it fit for the full one.
    least = measure("No rows to PostgreSQL", empty, "transfer", postgresql)
    there = measure("A million actions to PostgreSQL", full, "transfer", postgresql)
    back = measure("And back to SQLite", postgresql, "transfer", empty)
    print(f"Peak memory is {max(there, back) / least:.2f}× that of a transfer with no rows")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
