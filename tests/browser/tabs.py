"""Tabs that tests pass on to each other, since a new one costs more than most tests."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from tests.browser.chromium import WIDE

# Drawing an animation's frames doubles the cost of a move, so a test must ask for them.
MEDIA = {
    "reduced_motion": "reduce",
    "color_scheme": "light",
    "contrast": "no-preference",
    "forced_colors": "none",
}
MOST_SPARE = 10

# A test may end with a move unanswered, which the page keeps for its next visit.
_CLEAR_STORAGE = "try { localStorage.clear(); sessionStorage.clear() } catch {}"


class Tabs:
    """Lends tabs that have no cookies, and gathers their errors."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._spare = []

    @contextmanager
    def lend(self, viewport=WIDE, has_own_clock=False, **options):
        """It takes the options of a Playwright context."""
        media = {name: options.pop(name, usual) for name, usual in MEDIA.items()}
        kind = options, has_own_clock
        page = self._take(kind) or self._open(options)
        page.set_viewport_size(viewport)
        page.emulate_media(**media)
        with ExitStack() as undoing:
            spies = [
                undoing.enter_context(patch.object(owner, name, wraps=getattr(owner, name)))
                for owner, name in _lasting_calls(page, has_own_clock)
            ]
            _undo_afterwards(page, undoing)
            yield page
        if "service_workers" in options or any(spy.called for spy in spies):
            page.context.close()
        else:
            self._give_back(kind, page)

    def _take(self, kind):
        kinds = [its_kind for its_kind, _ in self._spare]
        return self._spare.pop(kinds.index(kind))[1] if kind in kinds else None

    def _open(self, options):
        # Installing the worker in every new browser would slow each test down.
        context = self._browser.new_context(**{"service_workers": "block"} | options)
        context.on("console", self._log)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        return context.new_page()

    def _give_back(self, kind, page):
        page.evaluate(_CLEAR_STORAGE)
        # Leaving cuts off the requests that a test has held, and the page complains of that.
        before_leaving = len(self.errors)
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        page.context.clear_cookies()
        del self.errors[before_leaving:]
        self._spare.append((kind, page))
        if len(self._spare) > MOST_SPARE:
            self._spare.pop(0)[1].context.close()

    def _log(self, message):
        if message.type == "error":
            self.errors.append(message.text)


def _lasting_calls(page, has_own_clock):
    """What these do cannot be undone, so a tab on which one was called is not used again."""
    names = {
        page: "expose_function set_extra_http_headers",
        page.context: "add_init_script new_page route",
        page.clock: "" if has_own_clock else "install set_fixed_time",
    }
    return [(owner, name) for owner in names for name in names[owner].split()]


def _undo_afterwards(page, undoing):
    """The scripts, listeners and sessions that a test adds go when it ends."""
    add_script, listen, connect = page.add_init_script, page.on, page.context.new_cdp_session

    def add_init_script(script):
        undoing.enter_context(add_script(script))

    def on(event, listener):
        listen(event, listener)
        undoing.callback(page.remove_listener, event, listener)

    def new_cdp_session(target):
        session = connect(target)
        undoing.callback(session.detach)
        return session

    undoing.enter_context(patch.multiple(page, add_init_script=add_init_script, on=on))
    undoing.enter_context(patch.object(page.context, "new_cdp_session", new_cdp_session))
