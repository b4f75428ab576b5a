"""Fixtures for tests that need the site. With `--postgres` they use PostgreSQL."""

import gc
import os
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from app.cli.serve import listen
from tests.support import postgres, prepared
from tests.support.site import running_site

pytest_plugins = ["tests.support.databases"]

# Searches through positions make many small objects, and hardly a cycle.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the site's tests on PostgreSQL")


def pytest_collection_modifyitems(config, items):
    """Other tests would only do as they do without the option, and a browser sees no difference."""
    if config.getoption("--postgres"):
        needs = [set(item.fixturenames) for item in items]
        items[:] = [
            item
            for item, fixtures in zip(items, needs, strict=True)
            if fixtures & {"site", "shared_site", "database_url"} and "playwright" not in fixtures
        ]


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the garbage collector need not look through it.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """And not again for each language, path prefix and worker of this run."""
    folder = tmp_path_factory.getbasetemp()
    folder = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "templates"
    folder.mkdir(exist_ok=True)
    sharing = partial(Environment, bytecode_cache=FileSystemBytecodeCache(folder))
    with patch("app.web.common.rendering.Environment", sharing):
        yield


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.running() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database."""
    if request.config.getoption("--postgres"):
        return request.getfixturevalue("postgres_server").new_database()
    return f"sqlite:///{tmp_path / 'kabale.db'}"


@contextmanager
def _prepared_site(request, on_postgres=False, **options):
    # Not `tmp_path`, which looks through the folders of all earlier tests to number its own.
    with TemporaryDirectory() as folder:
        if on_postgres or request.config.getoption("--postgres"):
            server = request.getfixturevalue("postgres_server")
            url = server.new_database(template=prepared.postgres_at_noon(server))
        else:
            (file := Path(folder, "kabale.db")).write_bytes(prepared.file_at_noon())
            url = f"sqlite:///{file}"
        with running_site(database_url=url, is_prepared=True, **options) as site:
            yield site


@pytest.fixture(scope="session")
def listener():
    """Each test's site has the address of the last, so that a browser keeps the files it has."""
    with listen("127.0.0.1", 0) as socket:
        yield socket


@pytest.fixture(scope="module")
def shared_site(request):
    with _prepared_site(request, rate_limit=False) as running:
        yield running


@pytest.fixture
def site(request, listener):
    """`@pytest.mark.site(timezone=…)` changes its settings, and `now=` its starting time.

    With `shared=True`, one site serves a whole file of tests that leave its clock and solver alone.
    """
    marker = request.node.get_closest_marker("site")
    options = marker.kwargs if marker else {}
    if options.get("shared"):
        yield request.getfixturevalue("shared_site")
    elif options.keys() & {"now", "timezone"} or "database_url" in request.fixturenames:
        url = request.getfixturevalue("database_url")
        with running_site(database_url=url, listener=listener, **options) as running:
            yield running
    else:
        with _prepared_site(request, listener=listener, **options) as running:
            yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def site_on_each_database(request):
    with _prepared_site(request, request.param == "postgresql", rate_limit=False) as running:
        yield running


@pytest.fixture
def client(site):
    return site.client()
