"""Chromium for the browser tests. Any error in its console fails the test."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import WIDE, find_chromium, launch
from tests.browser.table import Table

expect.set_options(timeout=20_000)


# Not for the whole run, since Playwright keeps an event loop in the thread while it lasts.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. On Debian: apt install chromium")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def console_errors():
    """A test that provokes errors on purpose removes them from this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_table(browser, site, console_errors):
    """Opens a browser with no cookies. It takes the options of a Playwright context."""
    contexts = []

    def log_error(message):
        if message.type == "error":
            console_errors.append(message.text)

    def open_browser(**options):
        context = browser.new_context(**{"viewport": WIDE, "base_url": site.url, **options})
        context.on("console", log_error)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        contexts.append(context)
        return Table(context.new_page())

    yield open_browser
    for context in contexts:
        context.close()


@pytest.fixture
def table(new_table):
    return new_table()
