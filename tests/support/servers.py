"""The real `kabale` command, run as a host would run it."""

import os
import re
import signal
import socket
import subprocess
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.support import prepared
from tests.support.forked import Forked

KABALE = Path(sysconfig.get_path("scripts"), "kabale")
PATIENCE_SECONDS = 90


def environment(data_dir, env=None):
    """This process's environment, with no Kabale settings but those given."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("KABALE_")}
    # Or every process would compile the whole of `app` again.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {"KABALE_DATA_DIR": str(data_dir)} | (env or {})


def kabale(data_dir, *words, env=None, before=None):
    """Run it to its end."""
    words, env = list(map(str, words)), environment(data_dir, env)
    with tempfile.TemporaryDirectory() as folder:
        streams = Path(folder, "stdout"), Path(folder, "stderr")
        status = Forked(words, env, Path.cwd(), *streams, before).wait(PATIENCE_SECONDS)
        return subprocess.CompletedProcess(words, status, *map(Path.read_text, streams))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return value


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """`kabale serve` on a loopback port, which it keeps when it is started again."""

    def __init__(self, command, before, workers, env, folder):
        self._command, self._before, self._workers = command, before, workers
        self._env, self._folder, self._log = env, folder, folder / "server.log"
        self._log.touch()
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that it has printed, on either stream."""
        return self._log.read_text()

    def start(self):
        words = ["serve", "--workers", str(self._workers), "--port", str(self.port)]
        self.process = self._run(words)
        wait_for(self._answers, "the server to start")

    def _run(self, words):
        if not self._command:
            return Forked(words, self._env, self._folder, self._log, self._log, self._before)
        with self._log.open("a") as log:
            return subprocess.Popen(
                [*self._command, *words],
                env=self._env,
                cwd=self._folder,
                stdout=log,
                stderr=log,
                # A group of its own, so that `kill` reaches every worker.
                start_new_session=True,
            )

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.log}"
        if not (address := re.search(r"is at http://127\.0\.0\.1:(\d+)", self.log)):
            return False
        self.port = int(address[1])
        try:
            url = f"{self.url}/healthz"
            return httpx.get(
                url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False
            ).is_success
        except httpx.TransportError:
            return False


@contextmanager
def serving(data_dir, env=None, *, workers=1, command=None, before=None):
    """A running `Server`, which is forked unless there is a `command` to start it by.

    `env` adds settings. An empty data folder is given its deals ready made.
    """
    file = Path(data_dir, "kabale.db")
    if not (file.exists() or "KABALE_DATABASE_URL" in (env or {})):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(prepared.file_of_today())
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, before, workers, environment(data_dir, env), Path(folder))
        try:
            server.start()
            yield server
        finally:
            if server.process and server.process.poll() is None:
                server.kill()
