"""Debian's Firefox and WebKit, through Selenium, since Playwright drives only its own builds."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.programs import require

OLD_FIREFOX = Path(__file__).parents[2] / "build/browsers/bin/FirefoxApp"


@contextmanager
def firefox(program=None, preferences=()):
    options = webdriver.FirefoxOptions()
    options.binary_location = program or require("firefox-esr", package="firefox-esr")
    for name in preferences:
        options.set_preference(name, True)
    options.add_argument("--headless")
    # With no proxy and no names, it reaches only the test's own site.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    driver = require("geckodriver", package="firefox-esr, and add geckodriver from conda-forge")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def too_old_firefox(preferences=()):
    """Firefox 115, which lacks `:has()`."""
    how = "libdbus-glib-1-2, and add firefox=115 from conda-forge as CONTRIBUTING.md says"
    return firefox(require(str(OLD_FIREFOX / "firefox"), package=how), preferences)


def old_firefox():
    """It stands in for Safari 16.0: with these on, it has and lacks much the same."""
    return too_old_firefox(
        ["layout.css.has-selector.enabled", "accessibility.ARIAReflection.enabled"]
    )


@contextmanager
def webkit():
    driver = require("WebKitWebDriver", package="webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    folders = Path("/usr/lib").glob("*/webkit2gtk-*")
    options.binary_location = require("MiniBrowser", package="webkit2gtk-driver", also_in=folders)
    options.add_argument("--automation")
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def virtual_screen():
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [require("Xvfb", package="xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, old_firefox, webkit])
def browser(request):
    with request.param() as started:
        started.set_window_size(1200, 850)
        started.set_page_load_timeout(60)
        yield started


@pytest.fixture
def too_old_browser():
    with too_old_firefox() as started:
        yield started
