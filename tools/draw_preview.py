"""Draws preview.html as the picture that a shared link shows. It needs Chromium."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from app.folders import STATIC
from tests.browser.chromium import launch

PREVIEW = Path(__file__).with_name("preview.html")
# A palette makes the file a third of the size.
COLOURS = 128


def draw_preview(browser: Browser) -> bytes:
    with browser.new_page(viewport={"width": 1200, "height": 630}) as page:
        # A mask, such as a card's pip, cannot be loaded from a file's address.
        page.route("**/*", lambda route: route.fulfill(path=_file_at(route.request.url)))
        page.goto(f"http://localhost/tools/{PREVIEW.name}", wait_until="networkidle")
        return page.screenshot()


def _file_at(url: str) -> Path:
    return PREVIEW.parents[1] / url.removeprefix("http://localhost/")


def main() -> None:
    with sync_playwright() as playwright, launch(playwright) as browser:
        picture = Image.open(BytesIO(draw_preview(browser)))
    with_palette = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    with_palette.save(STATIC / "img" / "preview.png", optimize=True)


if __name__ == "__main__":
    main()
