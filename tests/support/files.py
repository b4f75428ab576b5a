"""Looking into a data folder from outside."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL
from typer.testing import CliRunner

from app.cli import commands


def url_of(file):
    return URL.create("sqlite", database=str(file))


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return sorted(connection.iterdump())


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def invoke(url, *words):
    """Run a command in this process. An SQLite file's folder is the data folder."""
    env = {"KABALE_DATABASE_URL": url.render_as_string(hide_password=False)}
    if url.get_backend_name() == "sqlite":
        env["KABALE_DATA_DIR"] = str(Path(url.database).parent)
    return CliRunner(env=env).invoke(commands, list(map(str, words)))


def only_line(done):
    """What a command that failed had to say."""
    assert done.returncode == 1, done
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def cut(file, size):
    """Lose the file's last bytes."""
    file.write_bytes(file.read_bytes()[:-size])
