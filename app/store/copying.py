"""Copying an SQLite database. A copy is checked before it takes its place, whole or not at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from app.errors import HostError
from app.store.sqlite_file import damage_in, format_of, reading

# A copy is made in a folder of its own beside its target, and holds that folder's lock.
_WORKSHOP, _COPY, _LOCK = ".kabale-", "copy.db", "lock"


def copy(file: Path, target: Path) -> None:
    with checked_copy(file, bound_for=target) as made:
        put_in_place(made, target)


def put_in_place(made: Path, target: Path) -> None:
    """A new name is on the disk only once its folder is. Windows cannot sync a folder."""
    made.replace(target)
    if os.name == "posix":
        # Nor can some network drives, and the copy is sound all the same.
        with suppress(OSError), ExitStack() as stack:
            stack.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
            os.fsync(folder)


@contextmanager
def checked_copy(file: Path, *, bound_for: Path) -> Iterator[Path]:
    """One moment's state, even while others write. It is deleted unless the caller moves it."""
    try:
        with workshop(bound_for.parent) as made:
            _write(file, made)
            yield made
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(f"Cannot copy {file} to {bound_for}: {cause}.") from None


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """Where to make a copy that no crash can leave behind for long."""
    clear_leftovers(folder)
    with (
        TemporaryDirectory(dir=folder, prefix=_WORKSHOP) as own_folder,
        FileLock(Path(own_folder, _LOCK), blocking=False),
    ):
        yield Path(own_folder, _COPY).absolute()


def clear_leftovers(folder: Path) -> None:
    """Delete what killed processes were copying. Their locks died with them."""
    for made in folder.glob(f"{_WORKSHOP}*/{_COPY}"):
        # A lock that is held raises an OSError too.
        with suppress(OSError):
            with FileLock(made.with_name(_LOCK), blocking=False):
                made.unlink()
            shutil.rmtree(made.parent)


def _write(file: Path, made: Path) -> None:
    if not format_of(file):
        raise sqlite3.DatabaseError("it is empty")
    made.touch(mode=0o600)
    with reading(file) as connection:
        connection.execute("VACUUM INTO ?", [str(made)])
    with made.open("r+b") as written:
        os.fsync(written.fileno())
    if damage := damage_in(file, reading_every_page=False) or damage_in(made):
        raise sqlite3.DatabaseError(f"it is damaged ({damage})")
