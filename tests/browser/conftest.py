"""Chromium for the browser tests. Any error in its console fails the test."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, UNPAINTED, find_chromium, launch
from tests.browser.table import PATIENCE_MS, Table
from tests.browser.tabs import Tabs

expect.set_options(timeout=PATIENCE_MS)


# Not for the whole run, since Playwright keeps an event loop in the thread while it lasts.
@pytest.fixture(scope="package")
def playwright():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. On Debian: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright, *UNPAINTED)


@pytest.fixture
def painted(playwright, site):
    """A table on a phone whose browser draws pixels, for a screenshot or a pinch."""
    with launch(playwright) as browser:
        phone = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
        yield Table(browser.new_page(base_url=site.url, service_workers="block", **phone))


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def console_errors(tabs):
    """A test that provokes errors on purpose removes them from this list."""
    tabs.errors = []
    yield tabs.errors
    assert tabs.errors == []


@pytest.fixture
def new_table(tabs, site, console_errors):
    """Opens a browser with no cookies. It takes the options of a Playwright context."""
    with ExitStack() as lent:
        usual = {"base_url": site.url}
        yield lambda **options: Table(lent.enter_context(tabs.lend(**usual | options)))


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def animated(new_table):
    """A table whose cards glide, as they do for most players."""
    return new_table(reduced_motion="no-preference")


@pytest.fixture
def timed(new_table):
    """A table whose time passes only by `page.clock.run_for`."""
    table = new_table(has_own_clock=True)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(3600)
    return table
