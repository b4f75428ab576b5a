"""`kabale serve`: take the port, migrate, and hand over to uvicorn."""

import errno
import shutil
import signal
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.deadline import SECONDS_AFTER_STOP
from app.errors import HostError
from app.host import hosts
from app.hosting import loss
from app.settings import load_settings
from app.store.database import Database, describe, explaining_faults
from app.store.migrate import migrate

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8000

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other machines in.")
    ] = USUAL_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = USUAL_PORT,
    workers: Annotated[int, typer.Option(min=1, help="Processes; at most one a core.")] = 1,
) -> None:
    """Bring the database up to date, and serve the site."""
    # uvicorn finishes its requests and then passes SIGTERM on. That is a stop, not a failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    settings = load_settings()
    url = settings.database
    # The port comes first: if an older release still holds it, its database must not change.
    with listen(host, port) as listener:
        loss.refuse_if_lost(url, settings.backup_folder)
        if copy := migrate(url):
            print(f"The database was upgraded. It was first copied to {copy}")
        with explaining_faults(url), closing(Database(url)) as db:
            has_host = bool(hosts.listed(db))
        name = f"[{host}]" if ":" in host else host
        public = f", for visitors to {settings.base_url}" if settings.base_url else ""
        print(f"Kabale is at http://{name}:{listener.getsockname()[1]}{public}")
        print(f"Its data is in {describe(url)}")
        if not has_host:
            print(f"To look after it from a browser, run `{_own_command()} host-link`")
        sys.stdout.flush()
        run("app.web.site.worker:site", listener, workers)


def listen(host: str, port: int) -> socket.socket:
    """A visitor who comes before the workers are ready waits in this socket's queue."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise HostError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise HostError(f"Cannot listen on --host {host} --port {port}: {error}") from None
    # Connections inherit this. Without it, a reply's body waits for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app_factory: str, listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        app_factory,
        factory=True,
        workers=workers,
        lifespan="on",
        http="app.web.site.connections:BoundedProtocol",
        ws="none",
        # The site decides for itself whose forwarded headers to believe.
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=_LOGGING,
        # Longer than a proxy's usual minute, so that the proxy is the one to hang up.
        timeout_keep_alive=75,
        # By then every request has met its deadline, so only a stalled client is cut off.
        timeout_graceful_shutdown=SECONDS_AFTER_STOP + 2,
        # A worker that is slow to start on a small machine is not a hung one.
        timeout_worker_healthcheck=60,
    )
    if workers == 1:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        return
    supervisor = Multiprocess(config, [listener])
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        sys.exit(STARTUP_FAILURE)


def _own_command() -> str:
    """`make run` starts a copy of the command that is not on the path."""
    is_off_path = Path(sys.argv[0]).stem == "kabale" and not shutil.which("kabale")
    return sys.argv[0] if is_off_path else "kabale"
