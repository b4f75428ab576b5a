"""The settings page, which the routers for names and for devices both answer with."""

from fastapi import Response

from app.web.common.reply import Mistyped
from app.web.common.visit import Visit


def settings_page(
    visit: Visit, *, done: str = "", name: Mistyped | None = None, code: Mistyped | None = None
) -> Response:
    with visit.db.read() as tx:
        player = visit.player(tx)
    return visit.page(
        "me/settings.html",
        422 if name or code else 200,
        player=player,
        done=done,
        bad_name=name,
        bad_code=code,
    )
