"""`kabale host-link`, and what the commands that change a running site share."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import segno
import typer

from app.clock import MINUTE, system_clock
from app.host import hosts
from app.settings import load_settings
from app.store.database import Database, explaining_faults
from app.store.migrate import require_current

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8000


def host_link() -> None:
    """Print a link that makes one browser a host. The site may be running."""
    with site_database() as db:
        token = hosts.make_link(db, system_clock())
    minutes = hosts.LINK_LASTS // MINUTE
    print_link(
        f"/host/enter/{token}",
        f"The browser that opens it becomes a host. It works once, for {minutes} minutes.",
    )


def how_to_become_a_host() -> str:
    """`make run` starts a copy of the command that is not on the path."""
    started = sys.argv[0]
    is_off_path = Path(started).stem == "kabale" and not shutil.which("kabale")
    return (
        f"To look after it from a browser, run `{started if is_off_path else 'kabale'} host-link`"
    )


def print_link(path: str, explanation: str) -> None:
    """Only the link goes to standard output, so that a script can take it."""
    base_url = load_settings().base_url
    link = (base_url or f"http://{USUAL_HOST}:{USUAL_PORT}") + path
    print(link, flush=True)
    if not sys.stderr.isatty():
        return
    typer.echo(explanation, err=True)
    if base_url:
        segno.make_qr(link).terminal(sys.stderr, compact=True)
    else:
        typer.echo("If the site is at another address, change the link to match.", err=True)


@contextmanager
def site_database() -> Iterator[Database]:
    url = load_settings().database
    with explaining_faults(url):
        require_current(url)
        with closing(Database(url)) as db:
            yield db
