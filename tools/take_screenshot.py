"""Takes the README's screenshot. Like the browser tests, it needs Chromium."""

from base64 import b64encode
from math import inf
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from app.engine.rules import Rules
from app.solver.solve import solve
from benchmarks import servers
from tests.browser.chromium import launch

SCREENSHOT = Path(__file__).parents[1] / "docs" / "screenshot.jpg"
HEIGHT, DESKTOP_WIDTH, GAP, PHONE_WIDTH = 800, 1280, 20, 390
SEED = "2"
# By then the table has some runs, and cards on most foundations.
SHARE_OF_THE_WIN = 0.4


def game_under_way(browser: Browser, site: str, rules: Rules, width: int) -> bytes:
    line = solve(deal(rules, SEED), inf).line
    viewport = ViewportSize(width=width, height=HEIGHT)
    with browser.new_page(base_url=site, viewport=viewport, reduced_motion="reduce") as page:

        def post(path: str, **body: object) -> str:
            reply = page.request.post(f"/api/v1/games{path}", data=body, fail_on_status_code=True)
            return str(reply.json()["id"])

        game_id = post("", game=rules.name, seed=SEED)
        for step, move in enumerate(line[: int(len(line) * SHARE_OF_THE_WIN)]):
            post(f"/{game_id}/actions", step=step, action=str(move))
        if rules.draw_size > 1:
            page.request.post("/seen-stock", form={"is_open": "true"}, fail_on_status_code=True)
        page.goto(f"/game/{game_id}", wait_until="networkidle")
        return page.screenshot()


def side_by_side(browser: Browser, pictures: list[bytes]) -> bytes:
    images = "".join(f'<img src="data:image/png;base64,{b64encode(p).decode()}">' for p in pictures)
    viewport = ViewportSize(width=DESKTOP_WIDTH + GAP + PHONE_WIDTH, height=HEIGHT)
    with browser.new_page(viewport=viewport) as page:
        page.set_content(f'<body style="display: flex; gap: {GAP}px; margin: 0">{images}')
        return page.screenshot(type="jpeg", quality=80)


def main() -> None:
    with servers.kabale() as server, sync_playwright() as playwright, launch(playwright) as browser:
        site = f"http://127.0.0.1:{server.port}"
        pictures = [
            game_under_way(browser, site, rules, width)
            for rules, width in zip(MAIN_GAMES, (DESKTOP_WIDTH, PHONE_WIDTH), strict=True)
        ]
        SCREENSHOT.write_bytes(side_by_side(browser, pictures))


if __name__ == "__main__":
    main()
