"""Is the site well, how much is it used, and when was it last backed up? Nothing is written."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection, func, select

from app.clock import DAY, Millis, to_datetime
from app.errors import HostError
from app.hosting import backups, daily_backups, loss
from app.hosting.daily_backups import MEGABYTE
from app.settings import Settings
from app.store import sqlite_file
from app.store.database import describe
from app.store.migrate import encoding_fault, is_current, revision_of
from app.store.tables import games, players, site
from app.store.transactions import looking_at
from app.store.urls import file_of

_NEARLY_FULL = 10 * MEGABYTE


@dataclass(frozen=True)
class OtherCopy:
    file: Path
    # "upgrade" or "restore".
    before: str
    size_bytes: int


@dataclass
class Status:
    """Its fields are keys of `kabale status --json`. What cannot be read stays None."""

    format: str | None = None
    needs_upgrade: bool | None = None
    size_bytes: int | None = None
    players: int | None = None
    games: int | None = None
    players_last_week: int | None = None
    games_last_week: int | None = None
    last_played: Millis | None = None
    # Of PostgreSQL's, only those that Kabale made are known.
    last_backup: Millis | None = None
    daily_backups: int = 0
    other_copies: list[OtherCopy] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def status_of(settings: Settings, now: Millis, *, reading_every_page: bool = True) -> Status:
    status, file = Status(), file_of(settings.database)
    try:
        loss.refuse_if_lost(settings.database, settings.backup_folder)
        with looking_at(settings.database) as tx:
            status = _contents(tx, now)
            if file:
                _examine_file(status, file, reading_every_page)
            else:
                _examine_server(status, tx)
    except HostError as error:
        status.problems.append(str(error))
    try:
        if file:
            _examine_copies(status, file, settings)
    except OSError as error:
        status.problems.append(f"Cannot read {error.filename}: {error.strerror}.")
    return status


def timestamp(moment: Millis | None) -> str | None:
    return None if moment is None else to_datetime(moment).isoformat(timespec="seconds")


def _contents(tx: Connection, now: Millis) -> Status:
    """Only columns that every format has."""
    where = describe(tx.engine.url)
    if not (revision := revision_of(tx)):
        raise HostError(
            encoding_fault(tx) or f"{where} holds no site yet. `kabale serve` makes one."
        )
    needs_upgrade = not is_current(revision, where)
    is_recent = games.c.updated_at > now - 7 * DAY
    use = select(
        select(func.count()).select_from(players).label("players"),
        func.count().label("games"),
        func.count(games.c.player_id.distinct()).filter(is_recent).label("players_last_week"),
        func.count().filter(is_recent).label("games_last_week"),
        func.max(games.c.updated_at).label("last_played"),
    )
    return Status(revision, needs_upgrade, **tx.execute(use).one()._asdict())


def _examine_file(status: Status, file: Path, reading_every_page: bool) -> None:
    status.size_bytes = sqlite_file.size_of(file)
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        status.problems.append(f"This user cannot write to {file} or its folder.")
    if (free := shutil.disk_usage(file).free) < _NEARLY_FULL:
        status.problems.append(f"The disk that holds {file} has {free // MEGABYTE} MB free.")
    if reading_every_page:
        sqlite_file.require_sound(file)


def _examine_server(status: Status, tx: Connection) -> None:
    status.size_bytes = tx.scalar(select(func.pg_database_size(func.current_database())))
    if not status.needs_upgrade:
        status.last_backup = tx.scalar(select(site.c.backed_up_at))
    if fault := encoding_fault(tx):
        status.problems.append(f"{fault} Then move there with `kabale transfer`.")
    if tx.scalar(select(func.current_setting("transaction_read_only"))) == "on":
        status.problems.append(f"{describe(tx.engine.url)} takes no writes.")


def _examine_copies(status: Status, file: Path, settings: Settings) -> None:
    daily = daily_backups.copies(file, settings.backup_folder)
    made = filter(Path.exists, (*daily, backups.stamp_of(file)))
    status.daily_backups = len(daily)
    status.last_backup = last = max(map(daily_backups.written_at, made), default=None)
    kept = {"upgrade": backups.upgrade_copies(file), "restore": backups.restore_copies(file)}
    for before, copies in kept.items():
        status.other_copies += [OtherCopy(it, before, sqlite_file.size_of(it)) for it in copies]
    if not settings.backups:
        return
    if failure := daily_backups.last_failure(file):
        status.problems.append(
            f"The daily backup failed at {timestamp(failure.at)}. {failure.cause}"
        )
    elif last and status.last_played and status.last_played > last + 2 * DAY:
        status.problems.append(
            "The last backup is more than two days older than the last move. See the log."
        )
