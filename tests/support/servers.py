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

from app.engine.catalogue import MAIN_GAMES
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


def kabale(data_dir, *words, env=None, command=None):
    """Run it to its end. With no `command` to start it by, it is forked."""
    words, env = list(map(str, words)), environment(data_dir, env)
    if command:
        return subprocess.run(
            [*command, *words], env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
    with tempfile.TemporaryDirectory() as folder:
        streams = Path(folder, "stdout"), Path(folder, "stderr")
        status = Forked(words, env, Path.cwd(), *streams).wait(PATIENCE_SECONDS)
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

    def __init__(self, command, workers, env, port, folder, has_deals):
        self._command, self._workers, self._env, self._folder = command, workers, env, folder
        self._log = folder / "server.log"
        self._log.touch()
        self._has_deals = has_deals
        self.port = port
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
        # uvicorn starts its workers from nothing, so a fork would save them nothing.
        if not self._command and self._workers == 1:
            return Forked(words, self._env, self._folder, self._log, self._log)
        with self._log.open("a") as log:
            return subprocess.Popen(
                [*(self._command or [KABALE]), *words],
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
        # On a busy machine the site answers before its daily deals are ready.
        dailies = [f"/daily/{rules.name}" for rules in MAIN_GAMES]
        paths = ["/healthz"] if self._has_deals else dailies
        try:
            with httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False, verify=False) as client:
                return all(client.head(self.url + path).is_success for path in paths)
        except httpx.TransportError:
            return False


@contextmanager
def serving(data_dir, env=None, *, workers=1, port=0, command=None, first_start=False):
    """A running `Server`. `env` adds settings, such as {"KABALE_RATE_LIMIT": "off"}.

    An empty data folder is given its deals ready made, unless this is to be a `first_start`.
    """
    file = Path(data_dir, "kabale.db")
    has_deals = not (first_start or file.exists() or "KABALE_DATABASE_URL" in (env or {}))
    if has_deals:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(prepared.file_of_today())
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, workers, environment(data_dir, env), port, Path(folder), has_deals)
        try:
            server.start()
            yield server
        finally:
            if server.process and server.process.poll() is None:
                server.kill()
