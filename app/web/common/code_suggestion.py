"""Suggesting a recovery code to a player who has a streak to lose, once on each device."""

from app.people.visitor import Visitor
from app.stats.service import best_streak
from app.web.common import cookies
from app.web.common.browser import Browser

_DAYS_IN_A_ROW = 2
_WINS_IN_A_ROW = 3


def is_due(visitor: Visitor, browser: Browser, daily_streak: int) -> bool:
    """A page that is told so must show the suggestion, since it counts as made."""
    player = visitor.known_as
    if not player or player.has_recovery_code:
        return False
    if browser.jar.get(cookies.CODE_SUGGESTED) == str(player.id):
        return False
    if daily_streak < _DAYS_IN_A_ROW and best_streak(visitor) < _WINS_IN_A_ROW:
        return False
    browser.jar.set(cookies.CODE_SUGGESTED, str(player.id))
    return True
