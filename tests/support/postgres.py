"""A throwaway PostgreSQL server."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support.programs import require
from tests.support.servers import free_port

# Debian keeps the server's programs off the PATH.
DEBIAN_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
# Nothing here has to outlast a crash, or lives long enough to need a vacuum.
SETTINGS = "unix_socket_directories=", "fsync=off", "autovacuum=off", "shared_buffers=16MB"


class Postgres:
    def __init__(self, pg_ctl, folder):
        self._pg_ctl, self._folder = pg_ctl, folder
        self._port = free_port()
        self._numbers = count(1)

    def new_database(self, encoding="UTF8", template="template0"):
        """The URL of a database that is empty, or a copy of the template."""
        name = f"kabale_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE {template}")
        return self._url(name)

    def create(self):
        if os.geteuid() == 0:
            shutil.chown(self._folder, "postgres")
        self._control("init", "-o", "-U kabale -A trust -E UTF8 --no-locale --no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -c " + " -c ".join(SETTINGS)
        self._control("start", "-o", options, "-l", self._folder / "log")

    def stop(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self._control("stop", "--mode", "fast")

    def _url(self, name):
        return f"postgresql://kabale@127.0.0.1:{self._port}/{name}"

    def _control(self, *words):
        done = subprocess.run(
            [self._pg_ctl, "-D", self._folder / "data", *words],
            cwd=self._folder,
            # PostgreSQL refuses to run as root.
            user="postgres" if os.geteuid() == 0 else None,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running():
    pg_ctl = require("pg_ctl", package="postgresql", also_in=DEBIAN_FOLDERS)
    with tempfile.TemporaryDirectory(prefix="kabale-postgres-") as folder:
        server = Postgres(pg_ctl, Path(folder))
        server.create()
        try:
            server.start()
            yield server
        finally:
            server.stop()
