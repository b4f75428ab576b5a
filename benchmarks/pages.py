"""Every page in each language, on four screens, with large print off and on.

It lists what is too small, cut off or overlapped, what axe finds, and how long pages are.
Give patterns such as `rules-*` for only some pages. tests/browser/tour.py names them.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from axe_playwright_python.base import AXE_SCRIPT  # type: ignore[import-untyped]
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import geometry
from tests.browser.chromium import UNPAINTED, launch
from tests.browser.still import RULES_OF_LOOKS, RUN_AXE
from tests.browser.tour import Stop, tour
from tests.support.site import running_site

LANGUAGES = ["en", "da", "ca"]
PHONE = (390, 664)
SCREENS = [(320, 568), PHONE, (820, 1180), (1366, 650)]
# For a newcomer on that phone, without large print.
LONGEST = {"home": 1330, "daily": 1330, "games": 2700, "stats": 1000, "table-*": PHONE[1]}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"])
    parser.add_argument("--no-axe", action="store_true", help="twice as fast")
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each view")
    asked = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        running_site(database_url=f"sqlite:///{folder}/open.db") as site,
        running_site(database_url=f"sqlite:///{folder}/private.db") as private_site,
        sync_playwright() as playwright,
    ):
        stops = {
            name: stop
            for name, stop in tour(site, private_site).items()
            if any(fnmatch(name, pattern) for pattern in asked.patterns)
        }
        browser = launch(playwright, *([] if asked.pictures else UNPAINTED))
        count = survey(browser, stops, not asked.no_axe, asked.pictures)
    print(f"{len(stops)} pages, {len(LANGUAGES) * len(SCREENS) * 2} views of each: {count} faults")
    raise SystemExit(count > 0)


def survey(browser: Browser, stops: dict[str, Stop], with_axe: bool, pictures: Path | None) -> int:
    tabs = {
        language: browser.new_page(
            locale=language, reduced_motion="reduce", service_workers="block"
        )
        for language in LANGUAGES
    }
    count = 0
    for name, stop in stops.items():
        views_with = defaultdict(list)
        for turn, (language, page) in enumerate(tabs.items()):
            visit(page, stop)
            for number, view in enumerate(views(page, language)):
                found = faults(page, name, view)
                # axe is slow, so the languages share a page's eight sizes and prints among them.
                if with_axe and number % len(tabs) == turn:
                    found += violations(page)
                for fault in found:
                    views_with[fault].append(view)
                if pictures:
                    page.screenshot(path=pictures / f"{name} {view}.png", full_page=True)
        for fault, where in views_with.items():
            print(f"{name}: {fault} ({', '.join(where)})", flush=True)
        count += len(views_with)
    return count


def visit(page: Page, stop: Stop) -> None:
    page.context.clear_cookies()
    for name, value in stop.cookies.items():
        page.context.add_cookies([{"name": name, "value": value, "url": stop.origin}])
    page.goto(stop.origin + stop.path)
    page.evaluate("document.fonts.ready")
    if stop.press:
        page.locator(stop.press).first.dispatch_event("click")
        page.wait_for_selector(stop.brings)
    # What is folded away must fit too, but does not count towards a page's length.
    page.evaluate("window.folds = document.querySelectorAll('details:not([open])')")


def views(page: Page, language: str) -> Iterator[str]:
    for (width, height), is_large in product(SCREENS, [False, True]):
        page.set_viewport_size({"width": width, "height": height})
        geometry.set_large_print(page, is_large)
        yield f"{language}-{width}{'-large' * is_large}"


def faults(page: Page, name: str, view: str) -> list[str]:
    found = []
    for pattern, longest in LONGEST.items():
        if fnmatch(name, pattern) and view.endswith(f"-{PHONE[0]}"):
            length = page.evaluate("document.documentElement.scrollHeight")
            found += [f"{length} px long"] * (length > longest)
            if name in LONGEST:
                print(f"{name} is {length} px long ({view})")
    page.evaluate("folds.forEach((fold) => { fold.open = true })")
    found += geometry.illegible(page)
    page.evaluate("folds.forEach((fold) => { fold.open = false })")
    if page.locator(".table-page:not(:has(:popover-open))").count():
        covered = geometry.covered(page, may_scroll=True)
        found += [f"covered: {each.partition(': ')[2]}" for each in covered]
    return found


def violations(page: Page) -> list[str]:
    """Every rule in a page's first view, and then those that a layout can break."""
    is_first = page.evaluate("typeof axe === 'undefined'")
    if is_first:
        page.evaluate(AXE_SCRIPT)
    # Behind an open sheet, axe would take the sheet's paper for the background of what it hides.
    sheet = page.evaluate("document.querySelector(':popover-open')?.id")
    found = page.evaluate(RUN_AXE, [sheet and f"#{sheet}", None if is_first else RULES_OF_LOOKS])
    return [f"axe: {rule} in {html[:60]}" for _, rule, html in found]


if __name__ == "__main__":
    main()
