"""Fixtures for tests of the database itself. Those that ask for `kind` run on both kinds."""

import shutil
from functools import cache
from itertools import count

import pytest

from app.folders import MIGRATIONS
from app.store.migrate import FORMATS, migrate
from app.store.urls import read_url
from tests.support.files import url_of
from tests.support.formats import load_format
from tests.support.site import bring_up_to_date


@cache
def _template(server, revision):
    """Migrations are slow, so PostgreSQL goes through them once for each kind of content."""
    url = read_url(server.new_database())
    if revision:
        load_format(url, revision)
    else:
        migrate(url)
    return url.database


@pytest.fixture
def new_database(request, tmp_path):
    """Makes one that holds "nothing", empty "tables", or the sample in a format such as "0001"."""
    files = (tmp_path / f"kabale-{number}.db" for number in count(1))

    def make(kind, holding="nothing"):
        if kind == "postgresql":
            server = request.getfixturevalue("postgres_server")
            if holding == "nothing":
                return read_url(server.new_database())
            template = _template(server, None if holding == "tables" else holding)
            return read_url(server.new_database(template=template))
        url = url_of(next(files))
        if holding == "tables":
            bring_up_to_date(url)
        elif holding != "nothing":
            load_format(url, holding)
        return url

    return make


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def other_kind(kind):
    return "postgresql" if kind == "sqlite" else "sqlite"


@pytest.fixture
def empty_database(new_database, kind):
    """The URL of a database that has not been migrated."""
    return new_database(kind)


@pytest.fixture
def migrated_database(new_database, kind):
    return new_database(kind, "tables")


@pytest.fixture
def sample_file(tmp_path):
    """The database of tests/support/sample.py, in a data folder."""
    (folder := tmp_path / "data").mkdir()
    load_format(url_of(file := folder / "kabale.db"), FORMATS[0])
    return file


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Makes this a later release, with one more migration."""

    def add(body):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "later.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'later', {FORMATS[0]!r}\ndef upgrade():{body}"
        )
        monkeypatch.setattr("app.store.migrate.MIGRATIONS", folder)
        monkeypatch.setattr("app.store.migrate.FORMATS", ["later", *FORMATS])

    return add
