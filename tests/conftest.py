"""Fixtures for tests that need the site. With `--postgres` they use PostgreSQL."""

import pytest

from tests import postgres
from tests.site import running_site


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="store games in PostgreSQL")


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.running() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    if request.config.getoption("--postgres"):
        return request.getfixturevalue("postgres_server").new_database()
    return f"sqlite:///{tmp_path / 'kabale.db'}"


@pytest.fixture
def site(request, database_url):
    """`@pytest.mark.site(timezone=…)` changes its settings, and `now=` its starting time."""
    marker = request.node.get_closest_marker("site")
    with running_site(database_url=database_url, **(marker.kwargs if marker else {})) as running:
        yield running


@pytest.fixture
def client(site):
    return site.client()
