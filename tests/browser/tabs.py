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

# A test may end with a move unanswered, which the page keeps for its next visit.
_CLEAR_STORAGE = "try { localStorage.clear(); sessionStorage.clear() } catch {}"


class Tabs:
    """Lends tabs that have no cookies, and gathers their errors."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._spare = []

    def open(self, **options):
        """A tab of one's own. It takes the options of a Playwright context."""
        # Installing the worker in every new browser would slow each test down.
        context = self._browser.new_context(**{"service_workers": "block"} | options)
        self.listen_to(context)
        return context.new_page()

    def listen_to(self, context):
        context.on("console", self._log)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))

    @contextmanager
    def lend(self, viewport=WIDE, **options):
        """Any viewport and media will do, but each other set of options costs a new tab."""
        media = {name: options.pop(name, usual) for name, usual in MEDIA.items()}
        page = self._take(options) or self.open(**options)
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        page.emulate_media(**media)
        with ExitStack() as undoing:
            _undo_afterwards(page, undoing)
            yield page
            self._clear(page)
        self._spare.append((options, page))

    def _take(self, options):
        kinds = [kind for kind, _ in self._spare]
        return self._spare.pop(kinds.index(options))[1] if options in kinds else None

    def _clear(self, page):
        page.evaluate(_CLEAR_STORAGE)
        # Leaving cuts off the requests that a test has held, and the page complains of that.
        before_leaving = len(self.errors)
        for other in page.context.pages[1:]:
            other.close()
        page.goto("about:blank")
        page.context.set_offline(False)
        page.context.clear_cookies()
        del self.errors[before_leaving:]

    def _log(self, message):
        # htmx repeats what the browser says of a failed request, and takes a reload for one too.
        if message.type == "error" and "htmx:error: Failed to fetch" not in message.text:
            self.errors.append(message.text)


def _undo_afterwards(page, undoing):
    """The scripts, listeners and sessions that a test adds go when it ends."""
    add_script, listen, connect = page.add_init_script, page.on, page.context.new_cdp_session

    def add_init_script(*script, **where):
        undoing.enter_context(add_script(*script, **where))

    def on(event, listener):
        listen(event, listener)
        undoing.callback(page.remove_listener, event, listener)

    def new_cdp_session(target):
        session = connect(target)
        undoing.callback(session.detach)
        return session

    undoing.enter_context(patch.multiple(page, add_init_script=add_init_script, on=on))
    undoing.enter_context(patch.object(page.context, "new_cdp_session", new_cdp_session))
