"""Telling a player whose browser keeps no cookies why their game is not theirs."""

from app.play.games import Record
from app.web.common.errors import NoCookie
from app.web.common.visit import Visit


def require_cookie(visit: Visit) -> None:
    if not visit.tokens:
        raise NoCookie(
            "Nobody is signed in: Kabale needs a cookie to know that a game is yours, and your"
            " browser sent none. Allow cookies for this site, or sign in again."
        )


def was_just_sent_to(visit: Visit, record: Record) -> bool:
    """Whether one of our own forms began this game, and redirected the visitor to it."""
    return record.step <= 1 and visit.request.headers.get("referer", "").startswith(
        visit.origin + visit.url("home_page")
    )
