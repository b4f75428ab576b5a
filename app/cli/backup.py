"""`kabale backup`, `kabale restore` and `kabale begin-afresh`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from app.errors import HostError
from app.settings import load_settings
from app.store import backup as backups
from app.store import loss


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace FILE if it exists.")
    ] = False,
) -> None:
    """Copy the SQLite database. The site may be running."""
    with _sqlite_file(instead="pg_dump") as database:
        backups.back_up(database, file, overwrite=overwrite)
    print(f"Copied {database} to {file}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy made by backup.")],
) -> None:
    """Put a backup in the database's place. The site must be stopped."""
    with _sqlite_file(instead="pg_restore") as database:
        kept = backups.restore(database, file)
    print(f"Restored {database} from {file}")
    if kept:
        print(f"The database it replaced is kept as {kept}")


def begin_afresh() -> None:
    """Make an empty site in place of an SQLite database that is lost. Its copies stay."""
    with _sqlite_file(instead="createdb") as database:
        loss.begin_afresh(load_settings().database)
    print(f"Made an empty site in {database}")


@contextmanager
def _sqlite_file(instead: str) -> Iterator[Path]:
    url = load_settings().database
    if url.get_backend_name() != "sqlite":
        raise HostError(f"This command is for SQLite. With PostgreSQL, use {instead}.")
    try:
        yield Path(str(url.database))
    except OSError as error:
        raise HostError(f"Cannot use {error.filename}: {error.strerror}.") from None
