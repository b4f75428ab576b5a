"""Looking into a data folder from outside."""

import sqlite3
from contextlib import closing

from sqlalchemy import URL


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


def only_line(done):
    """What a command that failed had to say."""
    assert done.returncode == 1, done
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def cut(file, size):
    """Lose the file's last bytes."""
    file.write_bytes(file.read_bytes()[:-size])
