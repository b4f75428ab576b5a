"""Measuring what a player can read and reach. The measuring itself is in two scripts."""

from pathlib import Path

from playwright.sync_api import Page

SCREENS = [(320, 568), (375, 553), (390, 664), (390, 844), (844, 390), (1366, 650), (1920, 1080)]
# The narrowest, the shortest upright, the shortest sideways and the shortest wide one.
TIGHTEST = [(320, 568), (375, 553), (844, 390), (1366, 650)]
_SCRIPT = Path(__file__).with_suffix(".js").read_text()
_LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})


def faults(table, screens=SCREENS, messages=None, may_scroll=False):
    """On each screen with each of the messages, or else with the page's own."""
    # Painting is most of a resize's cost, and an unpainted page measures the same.
    table.page.evaluate("document.documentElement.style.opacity = 0")
    found = []
    for screen in screens:
        resize(table, *screen)
        found += covered(table.page, messages, may_scroll)
    table.page.evaluate("document.documentElement.style.opacity = ''")
    return found


def covered(
    page: Page, messages: dict[str, str] | None = None, may_scroll: bool = False
) -> list[str]:
    asked = {"messages": messages or {"as it is": None}, "mayScroll": may_scroll}
    return page.evaluate(f"(asked) => {{ {_SCRIPT} return faultsWith(asked) }}", asked)


def illegible(page: Page) -> list[str]:
    return page.evaluate(f"() => {{ {_LEGIBILITY} return illegible() }}")


def set_large_print(page: Page, is_on: bool = True) -> None:
    page.evaluate("(isOn) => document.documentElement.classList.toggle('large-print', isOn)", is_on)
