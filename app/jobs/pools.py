"""Keeping a few proven deals ready, for the rules that people play."""

from sqlalchemy import Connection, select

from app.clock import DAY, Millis
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.play.positions import stored_rules
from app.store.tables import proven_deals

ASKED_FOR_WITHIN = 30 * DAY


def wanted(tx: Connection, now: Millis) -> list[Rules]:
    """The main games, and whatever else a player has lately asked for a winnable deal of."""
    lately = select(proven_deals.c.game, proven_deals.c.rules).where(
        proven_deals.c.dealt_at > now - ASKED_FOR_WITHIN
    )
    asked_for = [stored_rules(*row) for row in tx.execute(lately.distinct())]
    return list(dict.fromkeys([*MAIN_GAMES, *asked_for]))
