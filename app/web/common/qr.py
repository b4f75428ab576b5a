"""QR codes, for a link that goes from a screen or a sheet of paper to a phone."""

import segno
from markupsafe import Markup


def qr_svg(link: str) -> Markup:
    """Black on white in any theme, since many cameras read nothing else. It fills its box."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))
