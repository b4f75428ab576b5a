"""`kabale status`: is the site well, how much is it used, and when was it last backed up?"""

import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from app.clock import DAY, Millis, system_clock, to_datetime
from app.settings import Settings, load_settings
from app.store import daily_backups
from app.store.backup import restore_copies, stamp_of, upgrade_copies
from app.store.daily_backups import MEGABYTE, written_at
from app.store.database import describe
from app.store.sqlite_file import size_of
from app.store.survey import survey


@dataclass(frozen=True)
class Backups:
    last: Millis | None = None
    daily_copies: int = 0
    problem: str | None = None
    other_copies: tuple[dict[str, Any], ...] = ()


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print it for a program.")] = False,
) -> None:
    """Say how the site is, changing nothing. The exit status is 1 if there is a problem."""
    settings = load_settings()
    contents, problems = survey(settings.database, settings.backup_folder, system_clock())
    backups = _backups(settings, contents.last_played)
    if backups.problem:
        problems.append(backups.problem)
    report = {
        "version": version("kabale"),
        "database": describe(settings.database),
        **asdict(contents),
        "last_played": _time(contents.last_played),
        "last_backup": _time(backups.last),
        "daily_backups": backups.daily_copies,
        "other_copies": backups.other_copies,
        "ok": not problems,
        "problems": problems,
    }
    print(json.dumps(report, indent=2) if as_json else _in_words(report, settings))
    raise typer.Exit(1 if problems else 0)


def _backups(settings: Settings, last_played: Millis | None) -> Backups:
    if settings.database.get_backend_name() != "sqlite":
        return Backups()
    file = Path(str(settings.database.database))
    try:
        copies = daily_backups.copies(file, settings.backup_folder)
        made = [written_at(path) for path in (*copies, stamp_of(file)) if path.exists()]
        failure = daily_backups.last_failure(file)
        others = (
            *(_describe(copy, "upgrade") for copy in upgrade_copies(file)),
            *(_describe(copy, "restore") for copy in restore_copies(file)),
        )
    except OSError as error:
        return Backups(problem=f"Cannot read {error.filename}: {error.strerror}.")
    last, problem = max(made, default=None), None
    if settings.backups and failure:
        problem = f"The daily backup failed at {_time(failure.at)}. {failure.cause}"
    elif settings.backups and last and last_played and last_played > last + 2 * DAY:
        problem = "The last backup is more than two days older than the last move. See the log."
    return Backups(last, len(copies), problem, others)


def _describe(copy: Path, before: str) -> dict[str, Any]:
    return {"file": str(copy), "before": before, "size_bytes": size_of(copy)}


def _in_words(report: dict[str, Any], settings: Settings) -> str:
    rows = [("Version", report["version"]), ("Database", report["database"])]
    if report["format"]:
        upgrade = ", which the next start upgrades" if report["needs_upgrade"] else ""
        rows += [
            ("Format", report["format"] + upgrade),
            ("Size", _megabytes(report["size_bytes"])),
            ("Players", "{players:,} ({players_last_week:,} in the last week)".format(**report)),
            ("Games", "{games:,} ({games_last_week:,} in the last week)".format(**report)),
            ("Last played", report["last_played"] or "never"),
        ]
    if settings.database.get_backend_name() == "sqlite":
        kept = f"{report['daily_backups']} in {settings.backup_folder}"
        rows += [
            ("Last backup", report["last_backup"] or "never"),
            ("Daily copies", kept if settings.backups else "off"),
        ]
        for copy in report["other_copies"]:
            size = _megabytes(copy["size_bytes"])
            rows.append((f"Pre-{copy['before']}", f"{copy['file']} ({size})"))
    else:
        rows.append(("Last backup", "not known: PostgreSQL's backups are pg_dump's job"))
    rows += [("Problem", problem) for problem in report["problems"]] or [("Problems", "none")]
    return "\n".join(f"{label:<14}{value}" for label, value in rows)


def _megabytes(size_bytes: int) -> str:
    return f"{size_bytes / MEGABYTE:,.1f} MB"


def _time(moment: Millis | None) -> str | None:
    return None if moment is None else to_datetime(moment).isoformat(timespec="seconds")
