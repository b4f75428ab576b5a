"""A copy of the database that the host asks for, as an SQLite file, and its way back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from glob import escape
from pathlib import Path
from tempfile import gettempdir
from threading import Lock

from sqlalchemy import URL

from app.clock import system_clock
from app.deadline import turn_at
from app.errors import HostError
from app.hosting import daily_backups
from app.store import copying, sqlite_file
from app.store.database import FAULTS, Database, upsert
from app.store.migrate import require_known
from app.store.sqlite_file import COMPANIONS, companion
from app.store.tables import site
from app.store.transfer import copy_while_running
from app.store.urls import file_of

_one_at_a_time = Lock()


@contextmanager
def explaining_disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HostError(f"Cannot use {error.filename}: {error.strerror}.") from None


@explaining_disk_faults()
def back_up(url: URL, target: Path, *, overwrite: bool = False) -> None:
    """A checked copy of one moment, while the site runs."""
    if target.is_dir():
        raise HostError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists() and not target.is_file():
        raise HostError(f"{target} is not an ordinary file. Name one that is.")
    if file := file_of(url):
        sqlite_file.require_existing(file)
        _refuse_own_files(file, target)
    # Typing "backup" for "restore" must not cost the only good copy.
    if sqlite_file.has_bytes(target) and not overwrite:
        raise HostError(f"{target} exists. Choose another name, or add --overwrite.")
    if file:
        copying.copy(file, target.resolve())
        with suppress(OSError):
            stamp_of(file).touch()
    else:
        _back_up_postgresql(url, target.resolve())


@contextmanager
def passing_backup(url: URL) -> Iterator[Path]:
    """One to send away, which is deleted afterwards."""
    with explaining_disk_faults():
        if file := file_of(url):
            daily_backups.require_room(file, file.parent)
        # A system's temporary folder may be too small, but a replica has no other.
        with copying.workshop(file.parent if file else Path(gettempdir())) as target:
            with turn_at(_one_at_a_time):
                back_up(url, target)
            yield target


def _back_up_postgresql(url: URL, target: Path) -> None:
    with copying.workshop(target.parent) as made:
        copy_while_running(url, made)
        check(made)
        copying.put_in_place(made, target)
    with suppress(*FAULTS), closing(Database(url)) as db, db.write() as tx:
        now = {"backed_up_at": system_clock()}
        row = upsert(tx, site).values(id=1, **now)
        tx.execute(row.on_conflict_do_update(index_elements=["id"], set_=now))


def stamp_of(file: Path) -> Path:
    """An empty file that is as old as the host's last backup, wherever that went."""
    return companion(file, "-backed-up")


@explaining_disk_faults()
def restore(file: Path, backup: Path) -> Path | None:
    """Returns the new name of the database that was replaced, if there was one."""
    _refuse_own_files(file, backup)
    check(backup)
    sqlite_file.make_writable_folder(file)
    # Where the file is a link, the database is at its far end.
    file = file.resolve()
    # Copied first, so that a full disk stops us before anything has moved.
    with copying.checked_copy(backup, bound_for=file) as incoming:
        if sqlite_file.is_in_use(file):
            raise HostError(f"{file} is in use. Stop the site, then restore. Nothing was changed.")
        kept = set_aside(file, "before-restore")
        copying.put_in_place(incoming, file)
    return kept


def upgrade_copies(file: Path) -> list[Path]:
    """Those made before upgrades, oldest first."""
    return _copies_beside(file, "format")


def restore_copies(file: Path) -> list[Path]:
    """The databases that restores replaced, oldest first."""
    return _copies_beside(file.resolve(), "before-restore")


def _copies_beside(file: Path, label: str) -> list[Path]:
    found = file.parent.glob(f"{escape(file.stem)}-{label}-*{escape(file.suffix)}")
    databases = (copy for copy in found if copy.is_file() and not copy.name.endswith(COMPANIONS))
    return sorted(databases, key=lambda copy: copy.stat().st_mtime)


def _refuse_own_files(file: Path, other: Path) -> None:
    if other.resolve() in {companion(file.resolve(), suffix) for suffix in ("", *COMPANIONS)}:
        raise HostError(f"{other} is the site's own database. Name another file.")


def check(backup: Path) -> None:
    if not backup.is_file():
        raise HostError(f"There is no file {backup}. Nothing was changed.")
    try:
        if not (revision := sqlite_file.format_of(backup)):
            raise HostError(f"{backup} is empty. Nothing was changed.")
        require_known(revision, backup)
        damage = sqlite_file.damage_in(backup)
    except sqlite3.Error as error:
        damage = str(error)
    if damage:
        raise HostError(f"{backup} is not a sound backup: {damage}. Nothing was changed.")


def set_aside(file: Path, label: str) -> Path | None:
    """The log moves too: left behind, it would be played into the next file."""
    kept = sqlite_file.unused_name(file, label)
    for suffix in ("", *COMPANIONS):
        if companion(file, suffix).exists():
            companion(file, suffix).rename(companion(kept, suffix))
    return kept if kept.exists() else None
