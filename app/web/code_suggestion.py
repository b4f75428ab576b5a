"""Suggesting a recovery code to a player who has a streak to lose, once on each device."""

from sqlalchemy import Connection

from app.people import codes
from app.people.players import Player
from app.play import runs
from app.web.visit import Visit
from app.web.visitor import cookies

_DAYS_IN_A_ROW = 2
_WINS_IN_A_ROW = 3


def ticket_if_due(
    tx: Connection, visit: Visit, player: Player | None, daily_streak: int
) -> str | None:
    """The ticket for the form that makes a code. A page that gets one must show the form."""
    if not player or player.has_recovery_code:
        return None
    if visit.jar.get(cookies.CODE_SUGGESTED) == str(player.id):
        return None
    if daily_streak < _DAYS_IN_A_ROW and runs.best_streak(tx, player.id) < _WINS_IN_A_ROW:
        return None
    visit.jar.set(cookies.CODE_SUGGESTED, str(player.id))
    return codes.new_ticket()
