"""Chromium for the browser tests. Any error in its console fails the test."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PATIENCE_MS, PHONE, UNPAINTED, WIDE, find_chromium, launch
from tests.browser.still import Still
from tests.browser.table import Table
from tests.browser.tabs import MEDIA, Tabs

expect.set_options(timeout=PATIENCE_MS)

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


# Not for the whole run, since Playwright keeps an event loop in the thread while it lasts.
@pytest.fixture(scope="package")
def playwright():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. On Debian: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def tabs(playwright):
    return Tabs(launch(playwright, *UNPAINTED))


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
        yield lambda **options: Table(lent.enter_context(tabs.lend(base_url=site.url, **options)))


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def phone(new_table):
    return new_table(**TOUCH)


@pytest.fixture
def plain(new_table):
    """A table with JavaScript turned off."""
    return new_table(java_script_enabled=False)


@pytest.fixture
def animated(new_table):
    """A table whose cards glide, as they do for most players."""
    return new_table(reduced_motion="no-preference")


@pytest.fixture
def timed(table):
    return table.stop_the_clock()


@pytest.fixture
def painted(playwright, tabs, site, console_errors):
    """A table on a phone whose browser fetches images and draws pixels."""
    with launch(playwright) as browser:
        page = browser.new_page(base_url=site.url, service_workers="block", **TOUCH)
        tabs.listen_to(page.context)
        yield Table(page)


@pytest.fixture(scope="package")
def still_tab(tabs):
    return tabs.open()


@pytest.fixture
def still(still_tab, site, console_errors):
    if not still_tab.url.startswith(site.url):
        still_tab.goto(f"{site.url}/learn")
    still_tab.evaluate("document.documentElement.hidden = true")
    still_tab.emulate_media(**MEDIA)
    still_tab.set_viewport_size(WIDE)
    return Still(still_tab)
