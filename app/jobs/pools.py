"""Keeping a few proven deals ready, of the kinds that people play."""

from sqlalchemy import Connection, select

from app.clock import DAY, Millis
from app.engine.catalogue import MAIN_GAMES
from app.play.deals import Kind, stored_level
from app.play.positions import stored_rules
from app.solver.rating.levels import Level, bands_of
from app.store.tables import proven_deals

ASKED_FOR_WITHIN = 30 * DAY


def wanted(tx: Connection, now: Millis) -> list[Kind]:
    """The main games, Easy first, and whatever else a player has lately been dealt."""
    lately = select(proven_deals.c.game, proven_deals.c.rules, proven_deals.c.level).where(
        proven_deals.c.dealt_at > now - ASKED_FOR_WITHIN
    )
    kinds = [Kind(rules, level) for level in (*Level, None) for rules in MAIN_GAMES]
    for game, rules, level in tx.execute(lately.distinct()):
        kinds.append(Kind(stored_rules(game, rules), stored_level(level)))
    # An earlier release may have offered a level that this one does not.
    return [kind for kind in dict.fromkeys(kinds) if kind.level in (None, *bands_of(kind.rules))]
