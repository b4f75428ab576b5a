"""Reading a database URL as a host writes it. No complaint repeats it: it may hold a password."""

import re
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

# Often pasted from other projects. They are harmless, since Kabale sets its own.
_SQLITE_OPTIONS = {"timeout": r"\d+(\.\d*)?", "check_same_thread": "true|false|1|0"}


def read_url(text: str) -> URL:
    """Raises ValueError, with the cause."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if "%00" in text:
        raise ValueError("it holds %00")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgresql(url)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return _sqlite(url)
    raise ValueError("write sqlite:////path/to/kabale.db or postgresql://user:pass@host/name")


def file_of(url: URL) -> Path | None:
    """None for PostgreSQL."""
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def _sqlite(url: URL) -> URL:
    if url.host or url.port or url.username or url.password:
        raise ValueError("an SQLite URL has no host, so write sqlite:////path/to/kabale.db")
    for name, value in url.query.items():
        if name not in _SQLITE_OPTIONS or not re.fullmatch(_SQLITE_OPTIONS[name], str(value), re.I):
            raise ValueError(f"its option {name!r} cannot be used, so leave it out")
    return URL.create("sqlite", database=url.database)


def _postgresql(url: URL) -> URL:
    # Left to the database's own encoding, the driver may return bytes for text.
    url = url.set(drivername="postgresql+psycopg").update_query_dict({"client_encoding": "utf8"})
    if not find_spec("psycopg"):
        raise ValueError('PostgreSQL needs: pip install ".[postgres]"')
    from psycopg.pq import Conninfo

    # Any other name would reach the driver as an argument, and `autocommit` is one.
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    for name, value in url.query.items():
        if name not in known:
            raise ValueError(f"PostgreSQL has no option {name!r}")
        if isinstance(value, tuple) and name not in ("host", "port"):
            raise ValueError(f"its option {name!r} is given twice")
    try:
        _, arguments = url.get_dialect()().create_connect_args(url)
        for host in arguments.get("host", "").split(","):
            if not host.startswith("/"):
                host.encode("idna")
    except (ArgumentError, ValueError):
        raise ValueError("its host or port cannot be read") from None
    return url
