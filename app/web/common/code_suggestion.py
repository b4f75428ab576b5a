"""Suggesting a recovery code to a player who has a streak to lose, once on each device."""

from sqlalchemy import Connection

from app.people.players import Player
from app.stats import runs
from app.web.common import cookies
from app.web.common.visit import Visit

_DAYS_IN_A_ROW = 2
_WINS_IN_A_ROW = 3


def is_due(tx: Connection, visit: Visit, player: Player | None, daily_streak: int) -> bool:
    """A page that is told so must show the suggestion, since it counts as made."""
    if not player or player.has_recovery_code:
        return False
    if visit.jar.get(cookies.CODE_SUGGESTED) == str(player.id):
        return False
    if daily_streak < _DAYS_IN_A_ROW and runs.best_streak(tx, player.id) < _WINS_IN_A_ROW:
        return False
    visit.jar.set(cookies.CODE_SUGGESTED, str(player.id))
    return True
