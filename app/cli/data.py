"""`kabale backup`, `restore`, `begin-afresh` and `transfer`: the database as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from app.errors import HostError
from app.hosting import backups, loss
from app.settings import load_settings
from app.store.database import describe
from app.store.transfer import copy_database
from app.store.urls import read_url


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace FILE if it exists.")
    ] = False,
    as_sqlite: Annotated[
        bool, typer.Option("--as-sqlite", help="Copy a PostgreSQL database into an SQLite file.")
    ] = False,
) -> None:
    """Copy the database. The site may be running."""
    url = load_settings().database
    if url.get_backend_name() != "sqlite" and not as_sqlite:
        raise HostError("With PostgreSQL, use pg_dump, or add --as-sqlite for an SQLite file.")
    backups.back_up(url, file, overwrite=overwrite)
    print(f"Copied {describe(url)} to {file}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy made by backup.")],
) -> None:
    """Put a backup in the database's place. The site must be stopped."""
    url = load_settings().database
    kept = backups.restore(url, file)
    print(f"Restored {describe(url)} from {file}")
    if kept:
        print(f"The database it replaced is kept as {kept}")


def begin_afresh() -> None:
    """Make an empty site in place of an SQLite database that is lost. Its copies stay."""
    url = load_settings().database
    loss.begin_afresh(url)
    print(f"Made an empty site in {describe(url)}")


def transfer(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An empty SQLite or PostgreSQL database.")
    ],
) -> None:
    """Copy the whole database into an empty one. The site must be stopped."""
    source = load_settings().database
    try:
        target = read_url(url)
    except ValueError as error:
        raise HostError(f"The URL is not valid: {error}") from None
    rows = copy_database(source, target)
    for table, count in sorted(rows.items()):
        if count:
            print(f"{count:>12,}  {table}")
    print(f"Copied {describe(source)} to {describe(target)}")
    print("Set KABALE_DATABASE_URL to the new database, and start the site.")
