"""The table in Chromium: how soon a card answers a tap, and how many bytes it all takes."""

from statistics import median

from playwright.sync_api import Browser, Page, Request, sync_playwright

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.solve import solve
from benchmarks import servers
from tests.browser.chromium import delay_network, launch

LATENCY_MS = 150
TAPS = 20
DRAWS = 20

# From the click to the first frame in which the card has left its place, and to the reply.
_TIME_A_TAP = """(card) => {
    const start = card.getBoundingClientRect();
    const once = (name) => new Promise((go) => addEventListener(name, go, { once: true }));
    const frame = () => new Promise(requestAnimationFrame);
    window.timing = once("click").then(async ({ timeStamp }) => {
        const replied = once("htmx:after:swap").then(() => performance.now() - timeStamp);
        do await frame(); while (card.getBoundingClientRect().y === start.y);
        return [performance.now() - timeStamp, await replied];
    });
}"""


def main() -> None:
    with servers.kabale() as server, sync_playwright() as playwright:
        browser, url = launch(playwright), f"http://127.0.0.1:{server.port}"
        first_visit(phone(browser, url))
        replies(phone(browser, url))
        taps(phone(browser, url))
        fast_draws(phone(browser, url))
        card_widths(phone(browser, url))


def phone(browser: Browser, url: str) -> Page:
    return browser.new_page(base_url=url, viewport={"width": 390, "height": 844})


def first_visit(page: Page) -> None:
    requests: list[Request] = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto("/deal/glenwood/1", wait_until="networkidle")
    sizes = {
        request.url: request.sizes()["responseHeadersSize"] + request.sizes()["responseBodySize"]
        for request in requests
    }
    total, courts = sum(sizes.values()), sum(sizes[url] for url in sizes if "/courts/" in url)
    print(
        f"First visit, with headers: {(total - courts) / 1000:.1f} KB before court art,"
        f" {total / 1000:.1f} KB with it, in {len(sizes)} requests"
    )


def replies(page: Page) -> None:
    """Every move of a won game."""
    line = solve(deal(GAMES["glenwood"], "3"), 60).line
    game = page.request.post("/api/v1/games", data={"game": "glenwood", "seed": "3"}).json()["id"]
    sizes = []
    for step, move in enumerate(line):
        form: dict[str, str | float | bool] = {"step": step, "action": str(move)}
        reply = page.request.post(
            f"/game/{game}/actions", form=form, headers={"HX-Request": "true"}
        )
        sizes.append(int(reply.headers["content-length"]))
    print(f"A move's reply, compressed: median {median(sizes):.0f} bytes, largest {max(sizes)}")


def taps(page: Page) -> None:
    page.goto("/deal/danish-canfield/1")
    delay_network(page, LATENCY_MS)
    card, timings = page.locator('[data-card="8C"]'), []
    for step in range(0, 2 * TAPS, 2):
        card.evaluate(_TIME_A_TAP)
        card.click()
        timings.append(page.evaluate("timing"))
        page.keyboard.press("u")
        _wait_for_step(page, step + 2)
        page.wait_for_timeout(400)
    moved, replied = zip(*timings, strict=True)
    print(
        f"With {LATENCY_MS} ms of latency, a tapped card moves after {median(moved):.0f} ms"
        f" (slowest {max(moved):.0f}), and its reply comes after {median(replied):.0f} ms"
    )


def fast_draws(page: Page) -> None:
    page.goto("/deal/storehouse/1")
    delay_network(page, LATENCY_MS)
    page.locator("#draw").click(click_count=DRAWS)
    _wait_for_step(page, DRAWS)
    drawn = page.locator('[data-pile="w"] [data-card]').count() - 1
    print(f"{DRAWS} clicks on the stock without a pause: {drawn} draws")


def card_widths(page: Page) -> None:
    widths = []
    for game in GAMES:
        page.goto(f"/deal/{game}/1")
        widths.append(page.evaluate("document.querySelector('.tableau .card').offsetWidth"))
    print(f"The narrowest card on a 390 px screen: {min(widths)} px")


def _wait_for_step(page: Page, step: int) -> None:
    page.wait_for_selector(f'[data-step="{step}"]', state="attached")


if __name__ == "__main__":
    main()
