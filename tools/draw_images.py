"""Draws the icons and the felt in static/img. The icons are icon.svg at other sizes.

A browser's pixels and zlib's bytes vary between machines, so resvg and Zopfli do that work.
"""

from io import BytesIO
from random import Random
from xml.etree import ElementTree

from PIL import Image
from resvg_py import svg_to_bytes
from zopfli.png import optimize  # type: ignore[import-untyped]

from app.folders import STATIC

IMAGES = STATIC / "img"
# For each side in pixels, the picture's scale. Android may crop the larger two to a circle.
ICON_SCALES = {180: 0.9, 192: 0.76, 512: 0.76}
FELT_SIDE = 72
FELT_OPACITIES = bytes([6, 11, 16, 22])


def draw_icon(side: int, scale: float) -> bytes:
    icon = ElementTree.parse(IMAGES / "icon.svg").getroot()
    _title, ground, cards = icon
    # Phones round the corners themselves.
    del ground.attrib["rx"]
    cards.set("transform", f"translate(32 32) scale({scale})")
    svg = ElementTree.tostring(icon, encoding="unicode")
    return bytes(optimize(svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True)))


def draw_felt() -> bytes:
    """A tile of faint black noise. Every page loads it, so it has only two bits a pixel."""
    noise = Random(4).getrandbits
    pixels = bytes(noise(8) for _ in range(FELT_SIDE * FELT_SIDE // 4))
    tile = Image.frombytes("P", (FELT_SIDE, FELT_SIDE), pixels, "raw", "P;2")
    tile.putpalette(bytes(3 * len(FELT_OPACITIES)))
    png = BytesIO()
    # Noise does not compress.
    tile.save(png, "png", transparency=FELT_OPACITIES, compress_level=0)
    return png.getvalue()


def main() -> None:
    (IMAGES / "felt.png").write_bytes(draw_felt())
    for side, scale in ICON_SCALES.items():
        (IMAGES / f"icon-{side}.png").write_bytes(draw_icon(side, scale))


if __name__ == "__main__":
    main()
