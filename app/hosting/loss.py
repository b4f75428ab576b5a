"""Telling an SQLite database that was lost from one that has yet to be made."""

from pathlib import Path

from sqlalchemy import URL

from app.errors import HostError
from app.hosting import backups, daily_backups
from app.store.database import explaining_faults
from app.store.migrate import migrate
from app.store.sqlite_file import format_of, has_bytes, log_of
from app.store.urls import file_of


def refuse_if_lost(url: URL, backup_folder: Path) -> None:
    """If the database is missing or empty, and a site has been here."""
    if not (file := file_of(url)):
        return
    try:
        # Asked first, since a process that starts beside us makes its database before any copy.
        copies = _copies(file, backup_folder)
        has_traces = backups.stamp_of(file).exists() or _has_orphaned_log(file)
        if not (copies or has_traces) or _holds_a_site(url, file):
            return
    except PermissionError:
        # Whoever goes on to open the database explains this better.
        return
    if good := next(filter(_is_good, copies), None):
        way_back = f'Put back the newest good copy with `kabale restore "{good}"`'
    else:
        way_back = "There is no good copy here. Put back one of yours with `kabale restore FILE`"
    raise HostError(
        f"{file} is {'empty' if file.exists() else 'missing'}, but a site has been here."
        f" {way_back}, or start an empty site with `kabale begin-afresh`."
    )


@backups.explaining_disk_faults()
def begin_afresh(url: URL, file: Path) -> None:
    """Make an empty database where there is none. Every copy stays."""
    if _holds_a_site(url, file):
        raise HostError(f"{file} holds a site. To begin afresh, stop it and move that file away.")
    if _has_orphaned_log(file):
        backups.set_aside(file.resolve(), "lost")
    migrate(url)


def _copies(file: Path, backup_folder: Path) -> list[Path]:
    """Newest first. What a restore replaced comes last, since the host did not want it."""
    made = [*daily_backups.copies(file, backup_folder), *backups.upgrade_copies(file)]
    return [*backups.restore_copies(file), *sorted(made, key=daily_backups.written_at)][::-1]


def _holds_a_site(url: URL, file: Path) -> bool:
    with explaining_faults(url):
        # SQLite would delete the log of a file with no bytes.
        return has_bytes(file) and format_of(file) is not None


def _has_orphaned_log(file: Path) -> bool:
    return has_bytes(log_of(file)) and not has_bytes(file)


def _is_good(copy: Path) -> bool:
    try:
        backups.check(copy)
    except HostError:
        return False
    return True
