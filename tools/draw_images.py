"""Draws the PNG files in static/img. It needs Chromium, as the browser tests do.

The icons are icon.svg at other sizes. The preview, which a shared link shows, is preview.html.
"""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from app.folders import STATIC
from tests.browser.chromium import launch

IMAGES = STATIC / "img"
PREVIEW = Path(__file__).with_name("preview.html")
# For each side in pixels, the picture's scale. Android may crop the larger two to a circle.
ICON_SCALES = {180: 0.9, 192: 0.76, 512: 0.76}
ICON_COLOURS, PREVIEW_COLOURS = 32, 128
FELT_SIDE = 72
FELT_OPACITIES = bytes([6, 11, 16, 22])


def draw_icon(browser: Browser, side: int, scale: float) -> bytes:
    with browser.new_page(viewport={"width": side, "height": side}) as page:
        page.goto((IMAGES / "icon.svg").as_uri())
        # Phones round the corners themselves.
        page.locator("svg > rect").evaluate("(ground) => ground.removeAttribute('rx')")
        page.locator("svg > g").evaluate(
            "(cards, transform) => cards.setAttribute('transform', transform)",
            f"translate(32 32) scale({scale})",
        )
        return page.screenshot()


def draw_preview(browser: Browser) -> bytes:
    with browser.new_page(viewport={"width": 1200, "height": 630}) as page:
        # A mask, such as a card's pip, cannot be loaded from a file's address.
        page.route("**/*", lambda route: route.fulfill(path=_file_at(route.request.url)))
        page.goto(f"http://localhost/tools/{PREVIEW.name}", wait_until="networkidle")
        return page.screenshot()


def _file_at(url: str) -> Path:
    return PREVIEW.parents[1] / url.removeprefix("http://localhost/")


def with_palette(png: bytes, colours: int) -> Image.Image:
    """A third of the size, for pictures that have so few colours."""
    return Image.open(BytesIO(png)).quantize(colours, Image.Quantize.FASTOCTREE)


def draw_felt() -> Image.Image:
    """A tile of faint black noise. Every page loads it, so it has only two bits a pixel."""
    noise = Random(4).getrandbits
    pixels = bytes(noise(8) for _ in range(FELT_SIDE * FELT_SIDE // 4))
    tile = Image.frombytes("P", (FELT_SIDE, FELT_SIDE), pixels, "raw", "P;2")
    tile.putpalette(bytes(3 * len(FELT_OPACITIES)))
    tile.info["transparency"] = FELT_OPACITIES
    return tile


def main() -> None:
    pictures = {"felt": draw_felt()}
    with sync_playwright() as playwright, launch(playwright) as browser:
        for side, scale in ICON_SCALES.items():
            pictures[f"icon-{side}"] = with_palette(draw_icon(browser, side, scale), ICON_COLOURS)
        pictures["preview"] = with_palette(draw_preview(browser), PREVIEW_COLOURS)
    for name, picture in pictures.items():
        picture.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
