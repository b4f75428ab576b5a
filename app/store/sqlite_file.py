"""The SQLite database as a file: may we use it, what is in it, and is it sound."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from app.deadline import WAIT_SECONDS
from app.errors import HostError
from app.store.sqlite_connections import is_busy

# The write-ahead log and its index. The log may hold moves that the file does not have yet.
COMPANIONS = ("-wal", "-shm")

# The connections of a site that has just stopped take a moment to go.
SECONDS_TO_LET_GO = 1

# The first with RETURNING.
_OLDEST_LIBRARY = (3, 35)


def require_recent_library() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_LIBRARY:
        needed = ".".join(map(str, _OLDEST_LIBRARY))
        raise HostError(
            f"Kabale needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}."
            " Use a Python with a newer one, the Docker image, or PostgreSQL."
        )


def companion(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def log_of(file: Path) -> Path:
    """Where the file is a link, its log is at the far end."""
    return companion(file.resolve(), "-wal")


def has_bytes(file: Path) -> bool:
    try:
        return file.stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        return False


def make_writable_folder(file: Path) -> None:
    """Create the file's folder if need be, and see that this user may keep a database there."""
    folder = file.parent
    try:
        # Private, since the database holds the coming week's daily deals.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        paths = [file, *(companion(file, suffix) for suffix in COMPANIONS)]
        allowed = os.access(folder, os.W_OK | os.X_OK) and not any(map(_is_forbidden, paths))
    except PermissionError:
        allowed = False
    except OSError as error:
        raise HostError(
            f"Cannot make the data folder {folder}: {error.strerror}."
            " Set KABALE_DATA_DIR to another folder."
        ) from None
    if not allowed:
        user = os.getuid() if hasattr(os, "getuid") else os.getlogin()
        raise HostError(
            f"User {user} cannot write to the data folder {folder} or a file in it."
            f" Hand it over with `chown -R {user} {folder}` and make it writable,"
            " or set KABALE_DATA_DIR to another folder."
        )


def _is_forbidden(path: Path) -> bool:
    # Another process may make or delete the file meanwhile, and `access` fails for a missing one.
    return path.exists() and not os.access(path, os.R_OK | os.W_OK) and path.exists()


def require_existing(file: Path) -> None:
    try:
        file.stat()
    except OSError as error:
        raise HostError(
            f"Cannot find the database {file}: {error.strerror}."
            " Run this command as the site's user, with the site's settings."
        ) from None


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file, and its folder, as they were."""
    require_recent_library()
    # On closing, "rw" would fold a leftover log into the file, and "ro" leave a new log behind.
    mode = "ro" if log_of(file).exists() else "rw"
    address = f"{file.absolute().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS)) as connection:
        yield connection


def format_of(file: Path) -> str | None:
    """The last migration applied to the file, or None if it is empty."""
    with reading(file) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        if tables >= {"alembic_version", "players", "games"}:
            for (revision,) in connection.execute("SELECT version_num FROM alembic_version"):
                return str(revision)
    raise HostError(f"{file} is not a Kabale database. It was left as it is.")


def damage_in(file: Path, *, reading_every_page: bool = True) -> str | None:
    """The first fault that is found."""
    try:
        with reading(file) as connection:
            if _is_cut_short(file, connection):
                return "its end is missing"
            if not reading_every_page:
                return None
            (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        finding = str(error)
    return None if finding == "ok" else " ".join(finding.split())


def _is_cut_short(file: Path, connection: sqlite3.Connection) -> bool:
    """SQLite reads the missing end of a last page as zeros, and may see nothing wrong."""
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    # A full disk can leave half a page in the file while the log has all of it.
    return bool(file.stat().st_size % page_size) and not has_bytes(log_of(file))


def require_sound(file: Path) -> None:
    if damage := damage_in(file):
        raise HostError(f"{file} is damaged ({damage}). Restore a backup.")


def size_of(file: Path) -> int:
    """In bytes, with its log."""
    return sum(part.stat().st_size for part in (file, log_of(file)) if part.exists())


def is_in_use(file: Path) -> bool:
    """A running site keeps connections open, and SQLite grants no exclusive lock beside one."""
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=SECONDS_TO_LET_GO)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # Any other complaint is of damage.
        return is_busy(error)
    return False


def unused_name(file: Path, label: str) -> Path:
    """A name beside the file, such as kabale-before-restore-2027-01-31-1.db."""
    stem = f"{file.stem}-{label}-{datetime.now(UTC):%Y-%m-%d}"
    names = (file.with_stem(f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
