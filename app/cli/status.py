"""`kabale status`, in words or for a program."""

import json
from dataclasses import asdict
from importlib.metadata import version
from typing import Annotated

import typer

from app.clock import system_clock
from app.hosting.daily_backups import MEGABYTE
from app.hosting.status import SiteStatus, status_of, timestamp
from app.settings import Settings, load_settings
from app.store.database import describe


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print it for a program.")] = False,
) -> None:
    """Say how the site is, changing nothing. The exit status is 1 if there is a problem."""
    settings = load_settings()
    found = status_of(settings, system_clock())
    print(_as_json(found, settings) if as_json else _in_words(found, settings))
    raise typer.Exit(1 if found.problems else 0)


def _as_json(found: SiteStatus, settings: Settings) -> str:
    report = {
        "version": version("kabale"),
        "database": describe(settings.database),
        **asdict(found.contents),
        "last_played": timestamp(found.contents.last_played),
        "last_backup": timestamp(found.copies.last_backup),
        "daily_backups": found.copies.daily,
        "other_copies": [asdict(copy) for copy in found.copies.others],
        "ok": not found.problems,
        "problems": found.problems,
    }
    return json.dumps(report, indent=2, default=str)


def _in_words(found: SiteStatus, settings: Settings) -> str:
    contents, copies = found.contents, found.copies
    rows = [("Version", version("kabale")), ("Database", describe(settings.database))]
    if contents.format:
        upgrade = ", which the next start upgrades" if contents.needs_upgrade else ""
        rows += [
            ("Format", contents.format + upgrade),
            ("Size", _megabytes(contents.size_bytes or 0)),
            ("Players", f"{contents.players:,} ({contents.players_last_week:,} in the last week)"),
            ("Games", f"{contents.games:,} ({contents.games_last_week:,} in the last week)"),
            ("Last played", timestamp(contents.last_played) or "never"),
        ]
    if settings.database.get_backend_name() == "sqlite":
        kept = f"{copies.daily} in {settings.backup_folder}"
        rows += [
            ("Last backup", timestamp(copies.last_backup) or "never"),
            ("Daily copies", kept if settings.backups else "off"),
        ]
        for copy in copies.others:
            rows.append((f"Pre-{copy.before}", f"{copy.file} ({_megabytes(copy.size_bytes)})"))
    else:
        last = timestamp(copies.last_backup) or "never"
        rows.append(("Last backup", f"{last} by Kabale; those by pg_dump are not known"))
    rows += [("Problem", problem) for problem in found.problems] or [("Problems", "none")]
    return "\n".join(f"{label:<14}{value}" for label, value in rows)


def _megabytes(size_bytes: int) -> str:
    return f"{size_bytes / MEGABYTE:,.1f} MB"
