"""`kabale transfer`."""

from typing import Annotated

import typer

from app.errors import HostError
from app.settings import load_settings
from app.store import transfer as transfers
from app.store.database import describe
from app.store.urls import read_url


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
    rows = transfers.transfer(source, target)
    for table, count in sorted(rows.items()):
        if count:
            print(f"{count:>12,}  {table}")
    print(f"Copied {describe(source)} to {describe(target)}")
    print("Set KABALE_DATABASE_URL to the new database, and start the site.")
