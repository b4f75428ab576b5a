import shutil

import pytest
from alembic.script import ScriptDirectory

from app.folders import MIGRATIONS
from app.settings import Settings
from app.store.urls import read_url
from tests.support.formats import load_format


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    """The URL of a database that has not been migrated, of each kind in turn."""
    text = None
    if request.param == "postgresql":
        text = request.getfixturevalue("postgres_server").new_database()
    return Settings(data_dir=tmp_path, database_url=text).database


@pytest.fixture
def other_database(request, empty_database, tmp_path):
    """Another empty one, of the other kind."""
    if empty_database.get_backend_name() == "sqlite":
        return read_url(request.getfixturevalue("postgres_server").new_database())
    return Settings(data_dir=tmp_path / "other", database_url=None).database


@pytest.fixture
def sample_file(tmp_path):
    """The database of tests/hosting/sample.py in the first format, in a data folder."""
    folder = tmp_path / "data"
    folder.mkdir()
    load_format(Settings(data_dir=folder, database_url=None).database, "0001")
    return folder / "kabale.db"


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Makes this a later release, with one more migration."""

    def add(body):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        head = ScriptDirectory(str(folder)).get_current_head()
        (folder / "versions" / "later.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'later', {head!r}\ndef upgrade():{body}"
        )
        monkeypatch.setattr("app.store.migrate.MIGRATIONS", folder)

    return add
