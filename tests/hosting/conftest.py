import gzip

import pytest

from app.settings import Settings
from tests.records import DATA


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    """The URL of a database that has not been migrated, of each kind in turn."""
    text = None
    if request.param == "postgresql":
        text = request.getfixturevalue("postgres_server").new_database()
    return Settings(data_dir=tmp_path, database_url=text).database


@pytest.fixture
def sample_file(tmp_path):
    """The database of tests/hosting/sample.py in the first format, in a data folder."""
    file = tmp_path / "data" / "kabale.db"
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((DATA / "format-0001.db.gz").read_bytes()))
    return file
