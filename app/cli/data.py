"""`kabale status`, `backup`, `restore`, `begin-afresh` and `transfer`: the database as a whole."""

import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import URL

from app.clock import system_clock
from app.errors import HostError
from app.hosting import backups, loss
from app.hosting.daily_backups import MEGABYTE
from app.hosting.status import Status, status_of, timestamp
from app.settings import Settings, load_settings
from app.store.database import describe
from app.store.transfer import copy_database
from app.store.urls import file_of, read_url


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print it for a program.")] = False,
) -> None:
    """Say how the site is, changing nothing. The exit status is 1 if there is a problem."""
    settings = load_settings()
    found = status_of(settings, system_clock())
    print(_as_json(found, settings) if as_json else _in_words(found, settings))
    raise typer.Exit(1 if found.problems else 0)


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
    if not (file_of(url) or as_sqlite):
        raise HostError("With PostgreSQL, use pg_dump, or add --as-sqlite for an SQLite file.")
    backups.back_up(url, file, overwrite=overwrite)
    print(f"Copied {describe(url)} to {file}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy made by backup.")],
) -> None:
    """Put a backup in the database's place. The site must be stopped."""
    url = load_settings().database
    kept = backups.restore(_sqlite_only(url, instead="pg_restore"), file)
    print(f"Restored {describe(url)} from {file}")
    if kept:
        print(f"The database it replaced is kept as {kept}")


def begin_afresh() -> None:
    """Make an empty site in place of an SQLite database that is lost. Its copies stay."""
    url = load_settings().database
    loss.begin_afresh(url, _sqlite_only(url, instead="createdb"))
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


def _sqlite_only(url: URL, instead: str) -> Path:
    if not (file := file_of(url)):
        raise HostError(f"This command is for SQLite. With PostgreSQL, use {instead}.")
    return file


def _as_json(found: Status, settings: Settings) -> str:
    report = {
        "version": version("kabale"),
        "database": describe(settings.database),
        **asdict(found),
        "last_played": timestamp(found.last_played),
        "last_backup": timestamp(found.last_backup),
        "ok": not found.problems,
    }
    return json.dumps(report, indent=2, default=str)


def _in_words(found: Status, settings: Settings) -> str:
    rows = [("Version", version("kabale")), ("Database", describe(settings.database))]
    if found.format:
        upgrade = ", which the next start upgrades" if found.needs_upgrade else ""
        rows += [
            ("Format", found.format + upgrade),
            ("Size", _megabytes(found.size_bytes or 0)),
            ("Players", f"{found.players:,} ({found.players_last_week:,} in the last week)"),
            ("Games", f"{found.games:,} ({found.games_last_week:,} in the last week)"),
            ("Last played", timestamp(found.last_played) or "never"),
        ]
    last = timestamp(found.last_backup) or "never"
    if file_of(settings.database):
        kept = f"{found.daily_backups} in {settings.backup_folder}"
        rows += [("Last backup", last), ("Daily copies", kept if settings.backups else "off")]
    else:
        rows.append(("Last backup", f"{last} by Kabale; those by pg_dump are not known"))
    for copy in found.other_copies:
        rows.append((f"Pre-{copy.before}", f"{copy.file} ({_megabytes(copy.size_bytes)})"))
    rows += [("Problem", problem) for problem in found.problems] or [("Problems", "none")]
    return "\n".join(f"{label:<14}{value}" for label, value in rows)


def _megabytes(size_bytes: int) -> str:
    return f"{size_bytes / MEGABYTE:,.1f} MB"
