"""Telling an SQLite database that was lost from one that has yet to be made."""

from pathlib import Path

from sqlalchemy import URL

from app.errors import HostError
from app.hosting import backups, daily_backups
from app.store import sqlite_file
from app.store.database import explaining_faults
from app.store.migrate import migrate


def loss_of(url: URL, backup_folder: Path) -> str | None:
    """What to tell the host, if the database is missing or empty and a site has been here."""
    if url.get_backend_name() != "sqlite":
        return None
    file = Path(str(url.database))
    try:
        # Asked first, since a process that starts beside us makes its database before any copy.
        copies = _copies(file, backup_folder)
        has_traces = backups.stamp_of(file).exists() or _has_orphaned_log(file)
        if not (copies or has_traces) or _holds_a_site(url):
            return None
    except PermissionError:
        # Whoever goes on to open the database explains this better.
        return None
    if good := next(filter(_is_good, copies), None):
        way_back = f'Put back the newest good copy with `kabale restore "{good}"`'
    else:
        way_back = "There is no good copy here. Put back one of yours with `kabale restore FILE`"
    return (
        f"{file} is {'empty' if file.exists() else 'missing'}, but a site has been here."
        f" {way_back}, or start an empty site with `kabale begin-afresh`."
    )


def begin_afresh(url: URL) -> None:
    """Make an empty database where there is none. Every copy stays."""
    with backups.file_of(url, instead="createdb") as file:
        if _holds_a_site(url):
            raise HostError(
                f"{file} holds a site. To begin afresh, stop it and move that file away."
            )
        if _has_orphaned_log(file):
            backups.set_aside(file.resolve(), "lost")
        migrate(url)


def _copies(file: Path, backup_folder: Path) -> list[Path]:
    """Newest first. What a restore replaced comes last, since the host did not want it."""
    made = [*daily_backups.copies(file, backup_folder), *backups.upgrade_copies(file)]
    return [*backups.restore_copies(file), *sorted(made, key=daily_backups.written_at)][::-1]


def _holds_a_site(url: URL) -> bool:
    file = Path(str(url.database))
    with explaining_faults(url):
        # SQLite would delete the log of a file with no bytes.
        return _has_bytes(file) and sqlite_file.format_of(file) is not None


def _has_orphaned_log(file: Path) -> bool:
    return _has_bytes(sqlite_file.companion(file.resolve(), "-wal")) and not _has_bytes(file)


def _has_bytes(file: Path) -> bool:
    try:
        return file.stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        return False


def _is_good(copy: Path) -> bool:
    try:
        backups.check(copy)
    except HostError:
        return False
    return True
