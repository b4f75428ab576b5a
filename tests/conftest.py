"""Fixtures for tests that need the site. With `--postgres` they use PostgreSQL."""

import pytest

from tests.support import postgres
from tests.support.site import running_site

pytest_plugins = ["tests.support.databases"]


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="store games in PostgreSQL")


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.running() as server:
        yield server


def _new_database(request, folder):
    if request.config.getoption("--postgres"):
        return request.getfixturevalue("postgres_server").new_database()
    return f"sqlite:///{folder / 'kabale.db'}"


@pytest.fixture
def database_url(request, tmp_path):
    return _new_database(request, tmp_path)


@pytest.fixture(scope="module")
def shared_site(request, tmp_path_factory):
    url = _new_database(request, tmp_path_factory.mktemp("site"))
    with running_site(database_url=url, rate_limit=False) as running:
        yield running


@pytest.fixture
def site(request):
    """`@pytest.mark.site(timezone=…)` changes its settings, and `now=` its starting time.

    With `shared=True`, one site serves a whole file of tests that leave its clock and solver alone.
    """
    marker = request.node.get_closest_marker("site")
    options = marker.kwargs if marker else {}
    if options.get("shared"):
        yield request.getfixturevalue("shared_site")
        return
    with running_site(database_url=request.getfixturevalue("database_url"), **options) as running:
        yield running


@pytest.fixture
def client(site):
    return site.client()
