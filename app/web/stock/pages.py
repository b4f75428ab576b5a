"""Opening and closing the seen stock. While it is open, every table that is sent has it."""

from fastapi import Response

from app.web.common import cookies
from app.web.common.routing import Replying, Router, Text, Yes

router = Router()


@router.post("/seen-stock")
def switch_seen_stock(reply: Replying, is_open: Yes, back: Text = "") -> Response:
    """The choice belongs to the device, so it needs no player and lasts from game to game."""
    seconds = cookies.LONGEST_SECONDS if is_open else 0
    reply.browser.jar.set(cookies.SEEN_STOCK, "open", seconds)
    # The script has already taken it off the table.
    if reply.browser.is_htmx and not is_open:
        return Response(status_code=204)
    return reply.redirect(reply.url.if_within_site(back) or reply.url("home_page"))
