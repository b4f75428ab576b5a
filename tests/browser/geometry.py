"""Measuring what a player can read and reach. The measuring itself is in two scripts."""

from pathlib import Path

from playwright.sync_api import Page

NARROW, SHORT, SIDEWAYS, LAPTOP = (320, 568), (375, 553), (844, 390), (1366, 650)
TIGHTEST = [NARROW, SHORT, SIDEWAYS, LAPTOP]
_SCRIPT = Path(__file__).with_suffix(".js").read_text()
_LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})


def faults(table, screens, messages=None, may_scroll=False):
    """On each screen with each of the messages, or else with the page's own."""
    found = []
    for width, height in screens:
        if table.page.viewport_size != {"width": width, "height": height}:
            # A page that is shown would be laid out twice. Measuring shows it again.
            table.page.evaluate("document.documentElement.hidden = true")
            resize(table, width, height)
        found += covered(table.page, messages, may_scroll)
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
