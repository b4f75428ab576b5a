"""Is the site well, how much is it used, and when was it last backed up? Nothing is written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, Connection, StaticPool, create_engine, func, select

from app.clock import DAY, Millis, to_datetime
from app.deadline import WAIT_SECONDS
from app.errors import HostError
from app.hosting import backups, daily_backups
from app.hosting.daily_backups import MEGABYTE
from app.hosting.loss import loss_of
from app.settings import Settings
from app.store import sqlite_file
from app.store.database import describe, explaining_faults, open_engine
from app.store.migrate import encoding_fault, is_current, revision_of
from app.store.tables import games, players, site

_NEARLY_FULL = 10 * MEGABYTE


@dataclass(frozen=True)
class Contents:
    """All None where the database cannot be read."""

    format: str | None = None
    needs_upgrade: bool | None = None
    size_bytes: int | None = None
    players: int | None = None
    games: int | None = None
    players_last_week: int | None = None
    games_last_week: int | None = None
    last_played: Millis | None = None


@dataclass(frozen=True)
class OtherCopy:
    file: Path
    # "upgrade" or "restore".
    before: str
    size_bytes: int


@dataclass(frozen=True)
class Copies:
    """Of PostgreSQL's, only the last that Kabale made is known."""

    last_backup: Millis | None = None
    daily: int = 0
    others: tuple[OtherCopy, ...] = ()
    problem: str | None = None


@dataclass(frozen=True)
class SiteStatus:
    contents: Contents
    copies: Copies
    problems: list[str]


def status_of(settings: Settings, now: Millis, *, reading_every_page: bool = True) -> SiteStatus:
    contents, problems = _survey(settings, now, reading_every_page)
    copies = _copies(settings, contents)
    return SiteStatus(contents, copies, [*problems, copies.problem] if copies.problem else problems)


def timestamp(moment: Millis | None) -> str | None:
    return None if moment is None else to_datetime(moment).isoformat(timespec="seconds")


def _copies(settings: Settings, contents: Contents) -> Copies:
    if settings.database.get_backend_name() != "sqlite":
        has_the_table = contents.needs_upgrade is False
        return Copies(_noted_backup(settings.database) if has_the_table else None)
    file, last_played = Path(str(settings.database.database)), contents.last_played
    try:
        daily = daily_backups.copies(file, settings.backup_folder)
        made = filter(Path.exists, (*daily, backups.stamp_of(file)))
        last = max(map(daily_backups.written_at, made), default=None)
        failure = daily_backups.last_failure(file)
        kept = {"upgrade": backups.upgrade_copies(file), "restore": backups.restore_copies(file)}
        others = tuple(
            OtherCopy(copy, before, sqlite_file.size_of(copy))
            for before, copies in kept.items()
            for copy in copies
        )
    except OSError as error:
        return Copies(problem=f"Cannot read {error.filename}: {error.strerror}.")
    problem = None
    if settings.backups and failure:
        problem = f"The daily backup failed at {timestamp(failure.at)}. {failure.cause}"
    elif settings.backups and last and last_played and last_played > last + 2 * DAY:
        problem = "The last backup is more than two days older than the last move. See the log."
    return Copies(last, len(daily), others, problem)


def _noted_backup(url: URL) -> Millis | None:
    with explaining_faults(url), _looking_at(url) as tx:
        noted: Millis | None = tx.scalar(select(site.c.backed_up_at))
    return noted


def _survey(
    settings: Settings, now: Millis, reading_every_page: bool
) -> tuple[Contents, list[str]]:
    """The contents as far as they can be read, and the problems."""
    url, contents = settings.database, Contents()
    problems: list[str] = []
    try:
        if loss := loss_of(url, settings.backup_folder):
            raise HostError(loss)
        with explaining_faults(url), _looking_at(url) as tx:
            contents = _contents(tx, now)
            if tx.dialect.name == "sqlite":
                problems.extend(_file_problems(Path(str(url.database))))
                if reading_every_page:
                    sqlite_file.require_sound(Path(str(url.database)))
            else:
                problems.extend(_server_problems(tx))
    except HostError as error:
        problems.append(str(error))
    return contents, problems


@contextmanager
def _looking_at(url: URL) -> Iterator[Connection]:
    if url.get_backend_name() == "sqlite":
        file = Path(str(url.database))
        sqlite_file.require_existing(file)
        with sqlite_file.reading(file) as connection:
            engine = create_engine(url, creator=lambda: connection, poolclass=StaticPool)
            with engine.connect() as tx:
                yield tx
        return
    engine = open_engine(url)
    try:
        with engine.connect() as tx:
            tx.exec_driver_sql(f"SET LOCAL statement_timeout = '{WAIT_SECONDS}s'")
            yield tx
    finally:
        engine.dispose()


def _contents(tx: Connection, now: Millis) -> Contents:
    """Only columns that every format has."""
    url = tx.engine.url
    if not (revision := revision_of(tx)):
        raise HostError(
            encoding_fault(tx) or f"{describe(url)} holds no site yet. `kabale serve` makes one."
        )
    needs_upgrade = not is_current(revision, describe(url))
    is_recent = games.c.updated_at > now - 7 * DAY
    usage = select(
        func.count().label("games"),
        func.count(games.c.player_id.distinct()).filter(is_recent).label("players_last_week"),
        func.count().filter(is_recent).label("games_last_week"),
        func.max(games.c.updated_at).label("last_played"),
    )
    if tx.dialect.name == "sqlite":
        size = sqlite_file.size_of(Path(str(url.database)))
    else:
        size = tx.execute(select(func.pg_database_size(func.current_database()))).scalar_one()
    everyone = tx.scalar(select(func.count()).select_from(players))
    return Contents(revision, needs_upgrade, size, everyone, **tx.execute(usage).one()._asdict())


def _file_problems(file: Path) -> Iterator[str]:
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        yield f"This user cannot write to {file} or its folder."
    if (free := shutil.disk_usage(file).free) < _NEARLY_FULL:
        yield f"The disk that holds {file} has {free // MEGABYTE} MB free."


def _server_problems(tx: Connection) -> Iterator[str]:
    if fault := encoding_fault(tx):
        yield f"{fault} Then move there with `kabale transfer`."
    if tx.scalar(select(func.current_setting("transaction_read_only"))) == "on":
        yield f"{describe(tx.engine.url)} takes no writes."
