"""The generated pictures come out the same on this machine as where they were committed."""

from io import BytesIO

from PIL import Image

from tools.draw_images import ICON_SCALES, IMAGES, draw_felt, draw_icon


def test_the_felt_is_drawn_again_byte_for_byte():
    assert draw_felt() == (IMAGES / "felt.png").read_bytes()


def test_an_icon_is_drawn_again_pixel_for_pixel(monkeypatch):
    # Compressing it would take seconds.
    monkeypatch.setattr("tools.draw_images.optimize", bytes)
    files = BytesIO(draw_icon(180, ICON_SCALES[180])), IMAGES / "icon-180.png"
    drawn, stored = (Image.open(file).convert("RGBA").tobytes() for file in files)
    assert drawn == stored
