"""The SQLite database as a file: may we write it, what is in it, and how to copy it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from app.errors import HostError
from app.store.database import WAIT_SECONDS

# The write-ahead log and its index. The log may hold moves that the file does not have yet.
COMPANIONS = ("-wal", "-shm")


def companion(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def make_writable_folder(file: Path) -> None:
    """Create the file's folder if need be, and see that this user may keep a database there."""
    folder = file.parent
    try:
        # Private, since the database holds the coming week's daily deals.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        paths = [file, *(companion(file, suffix) for suffix in COMPANIONS)]
        allowed = os.access(folder, os.W_OK | os.X_OK) and all(
            os.access(path, os.R_OK | os.W_OK) or not path.exists() for path in paths
        )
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
    # On closing, "rw" would fold a leftover log into the file, and "ro" leave a new log behind.
    mode = "ro" if companion(file, "-wal").exists() else "rw"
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


def copy(file: Path, target: Path) -> None:
    """One moment's state, even while others write. The target appears whole or not at all."""
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".kabale-") as folder:
            partial = Path(folder, "copy.db").absolute()
            partial.touch(mode=0o600)
            with reading(file) as connection:
                connection.execute("VACUUM INTO ?", [str(partial)])
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(f"Cannot copy {file} to {target}: {cause}.") from None


def unused_name(file: Path, label: str) -> Path:
    """A name beside the file, such as kabale-before-restore-2027-01-31-1.db."""
    stem = f"{file.stem}-{label}-{datetime.now(UTC):%Y-%m-%d}"
    names = (file.with_stem(f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")
