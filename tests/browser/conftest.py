"""Chromium for the browser tests. Any error in its console fails the test."""

import os
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import WIDE, find_chromium, launch
from tests.browser.table import PATIENCE_MS, Table

expect.set_options(timeout=PATIENCE_MS)


def lasting_calls(page):
    """What these do outlasts a test, so a tab on which one was called is not used again."""
    names = {
        page: "add_init_script emulate_media on route set_extra_http_headers",
        page.context: "add_init_script new_cdp_session new_page route set_offline",
        page.clock: "install set_fixed_time",
    }
    return [(owner, name) for owner in names for name in names[owner].split()]


class Tabs:
    """Opens tabs that share no cookies, and gathers their errors."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._spare = {}

    def open(self, **options):
        # Installing the worker in every new browser would slow each test down.
        defaults = {"viewport": WIDE, "service_workers": "block"}
        context = self._browser.new_context(**defaults | options)
        context.on("console", self._log)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        return context.new_page()

    def borrow(self, url):
        page = self._spare.pop(url, None)
        while self._spare:
            self._spare.popitem()[1].context.close()
        return page or self.open(base_url=url)

    def give_back(self, url, page):
        # A test may end with a move unanswered, which the page keeps for its next visit.
        page.evaluate("origin === 'null' || localStorage.clear()")
        page.goto("about:blank")
        page.context.clear_cookies()
        page.set_viewport_size(WIDE)
        self._spare[url] = page

    def _log(self, message):
        if message.type == "error":
            self.errors.append(message.text)


# Not for the whole run, since Playwright keeps an event loop in the thread while it lasts.
@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. On Debian: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield launch(playwright)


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
    with ExitStack() as opened:

        def open_browser(**options):
            page = tabs.open(**{"base_url": site.url, **options})
            opened.callback(page.context.close)
            return Table(page)

        yield open_browser


@pytest.fixture
def table(tabs, site, console_errors):
    """A browser with no cookies. Tests pass it on, since a new one costs more than most tests."""
    page = tabs.borrow(site.url)
    with ExitStack() as watching:
        spies = [
            watching.enter_context(patch.object(owner, name, wraps=getattr(owner, name)))
            for owner, name in lasting_calls(page)
        ]
        yield Table(page)
    if any(spy.called for spy in spies):
        page.context.close()
    else:
        tabs.give_back(site.url, page)
