"""Catching the requests of a page's scripts, and the ways for one to go wrong.

Playwright's own `route` empties the browser's cache, which triples the cost of the next pages.
"""

from base64 import b64encode
from contextlib import suppress
from fnmatch import fnmatch

from playwright.sync_api import Error

from tests.browser.chromium import PATIENCE_MS


class Request:
    """It has left the page, and hangs until it is told what to do."""

    def __init__(self, page, session, paused):
        self._page, self._session, self._id = page, session, paused["requestId"]
        sent = paused["request"]
        self.url, self.method, self._headers = sent["url"], sent["method"], sent["headers"]
        self.body = sent.get("postData", "")

    def go_on(self):
        self._tell("continueRequest")

    def fail(self):
        self._tell("failRequest", errorReason="Failed")

    def answer(self, status, body=""):
        """In the server's place."""
        self._tell(
            "fulfillRequest",
            responseCode=status,
            responseHeaders=[{"name": "content-type", "value": "text/html"}],
            body=b64encode(body.encode()).decode(),
        )

    def deliver(self):
        """The server gets a copy, and the page hears nothing."""
        self._page.request.fetch(
            self.url, method=self.method, headers=self._headers, data=self.body
        )

    def _tell(self, command, **details):
        # The page may have given it up.
        with suppress(Error):
            self._session.send(f"Fetch.{command}", {"requestId": self._id, **details})


class Trap:
    def __init__(self, page, is_wanted, room):
        self._page, self.is_wanted, self.room = page, is_wanted, room
        self.caught = []

    def take(self):
        """The next request that it catches."""
        for _ in range(PATIENCE_MS // 5):
            if self.caught:
                return self.caught.pop(0)
            self._page.wait_for_timeout(5)
        raise AssertionError("The page sent no such request")


class Network:
    def __init__(self, page):
        self._page, self._traps = page, []
        self._session = page.context.new_cdp_session(page)
        self._session.on("Fetch.requestPaused", self._sort)
        self._session.send("Fetch.enable", {"patterns": [{"resourceType": "XHR"}]})
        # A key could reach the page before that news does. This cannot.
        page.evaluate("null")

    def catch(self, address="*", *, method="POST", body="*", times=1):
        """`address` and `body` are patterns such as `*/hint`."""

        def is_wanted(request):
            is_there = request.method == method and fnmatch(request.url, address)
            return is_there and fnmatch(request.body, body)

        self._traps.append(Trap(self._page, is_wanted, times))
        return self._traps[-1]

    def _sort(self, paused):
        request = Request(self._page, self._session, paused)
        for trap in self._traps:
            if trap.room and trap.is_wanted(request):
                trap.room -= 1
                trap.caught.append(request)
                return
        request.go_on()


def hang(request):
    """It never reaches the server."""


def hang_the_reply(request):
    request.deliver()


def lose_the_reply(request):
    request.deliver()
    request.fail()
