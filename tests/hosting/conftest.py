import gzip

import pytest

from app.settings import Settings
from tests import postgres
from tests.records import DATA


@pytest.fixture(scope="session")
def postgres_for_hosting():
    with postgres.running() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    """The URL of a database that has not been migrated, of each kind in turn."""
    text = None
    if request.param == "postgresql":
        text = request.getfixturevalue("postgres_for_hosting").new_database()
    return Settings(data_dir=tmp_path, database_url=text).database


@pytest.fixture
def sample_file(tmp_path):
    """The database of tests/hosting/sample.py in the first format, in a data folder."""
    file = tmp_path / "data" / "kabale.db"
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((DATA / "format-0001.db.gz").read_bytes()))
    return file
