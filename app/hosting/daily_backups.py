"""One checked copy of the SQLite database for each day in UTC, and the newest few kept."""

import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from sqlalchemy import URL

from app.clock import HOUR, SECOND, Millis, to_datetime
from app.errors import HostError
from app.store import copying, sqlite_file
from app.store.urls import file_of

MEGABYTE = 1_000_000
# What a copy must leave free, so that it is never the reason why a move cannot be stored.
ROOM_FOR_PLAY = 100 * MEGABYTE

_PLAY = "SELECT (SELECT count(*) FROM players) + count(*) + coalesce(sum(step), 0) FROM games"

log = logging.getLogger("kabale")

# For when the disk is too full even for the note of a failure.
_failed_at: dict[Path, Millis] = {}


class Failure(NamedTuple):
    at: Millis
    cause: str


def back_up_if_due(url: URL, folder: Path, keep: int, now: Millis) -> None:
    """Every worker may call this every minute. A failure is logged, and tried again in an hour."""
    if not keep or not (file := file_of(url)):
        return
    target = folder / f"{_series(file, folder)}-{to_datetime(now):%Y-%m-%d}.db"
    try:
        if not _is_due(file, target, now):
            return
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(sqlite_file.companion(file, "-backup-lock"), blocking=False)
        with suppress(Timeout), lock:
            # Asked again, since another worker may have just finished.
            if _is_due(file, target, now):
                _back_up(file, target, keep, now)
    except HostError as error:
        _report(file, now, str(error))
    except OSError as error:
        _report(file, now, f"Cannot keep copies in {folder}: {error.strerror}.")


def copies(file: Path, folder: Path) -> list[Path]:
    """The daily copies of this database, oldest first. Whatever else is there is the host's."""
    series = _series(file, folder)
    dated = folder.glob("*-[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].db")
    return sorted(
        copy for copy in dated if copy.stem.rsplit("-", 3)[0] == series and copy.is_file()
    )


def last_failure(file: Path) -> Failure | None:
    """None once a later copy has succeeded."""
    note = _failure_note(file)
    try:
        return Failure(written_at(note), note.read_text("utf-8") or "The disk was full.")
    except FileNotFoundError:
        return None


def require_room(file: Path, folder: Path) -> None:
    needed = sqlite_file.size_of(file) + ROOM_FOR_PLAY
    if (free := shutil.disk_usage(folder).free) < needed:
        raise HostError(
            f"{folder} has {free // MEGABYTE} MB free, and a copy with room left for play"
            f" needs {needed // MEGABYTE} MB. Free some space, or lower KABALE_BACKUPS."
        )


def written_at(file: Path) -> Millis:
    return round(file.stat().st_mtime * SECOND)


def _series(file: Path, folder: Path) -> str:
    """Sites that keep their databases elsewhere may share a data folder without knowing it."""
    home = file.parent.resolve()
    if home == folder.parent.resolve():
        return f"{file.stem}-daily"
    return f"{file.stem}-{sha256(bytes(home)).hexdigest()[:8]}-daily"


def _is_due(file: Path, target: Path, now: Millis) -> bool:
    noted = last_failure(file)
    failures = (_failed_at.get(file), noted.at if noted else None)
    return not any(at and at <= now < at + HOUR for at in failures) and not target.is_file()


def _back_up(file: Path, target: Path, keep: int, now: Millis) -> None:
    for folder in (file.parent, target.parent):
        copying.clear_leftovers(folder)
    # Before as well as after, so that keeping fewer is a way to make room.
    _rotate(file, target, keep)
    require_room(file, target.parent)
    copying.copy(file, target)
    _date(target, now)
    _failure_note(file).unlink(missing_ok=True)
    _rotate(file, target, keep)


def _rotate(file: Path, todays: Path, keep: int) -> None:
    # A copy dated after today means a wrong clock, then or now. It is neither counted nor deleted.
    until_today = [copy for copy in copies(file, todays.parent) if copy <= todays]
    if len(until_today) <= keep:
        return
    measures = [_measures_of(copy) for copy in until_today]
    for place, copy in enumerate(until_today[:-keep]):
        (size, play), later = measures[place], measures[place + 1 :]
        # After a loss, the last full copy stays for as long as the later ones are much smaller.
        if any(2 * its_size >= size and 2 * its_play >= play for its_size, its_play in later):
            copy.unlink()


def _measures_of(copy: Path) -> tuple[int, int]:
    """Its bytes, and its players, games and actions: a small site is no larger than a new one."""
    play = 0
    with suppress(sqlite3.Error), sqlite_file.reading(copy) as connection:
        (play,) = connection.execute(_PLAY).fetchone()
    return copy.stat().st_size, play


def _report(file: Path, now: Millis, cause: str) -> None:
    log.error("The daily backup failed. %s", cause)
    _failed_at[file] = now
    with suppress(OSError):
        _failure_note(file).write_text(cause, "utf-8")
        _date(_failure_note(file), now)


def _failure_note(file: Path) -> Path:
    """Beside the database, since the fault may be that the backups' folder takes no files."""
    return sqlite_file.companion(file, "-backup-failed")


def _date(file: Path, moment: Millis) -> None:
    os.utime(file, (moment / SECOND, moment / SECOND))
