"""Keeping a few proven deals ready, of the kinds that people play."""

from sqlalchemy import Connection, select

from app.clock import DAY, MINUTE, Millis
from app.engine.catalogue import MAIN_GAMES
from app.play.deals import Kind, Run, add_to_pool, in_pool, stored_level
from app.play.positions import stored_rules
from app.solver.rating.levels import Level, bands_of
from app.store.database import Database
from app.store.tables import proven_deals

POOL_SIZE = 5
ASKED_FOR_WITHIN = 30 * DAY
# A kind of which no deal was found rests this long, so that it cannot hog the processor.
REST = 15 * MINUTE
# What the home page deals.
FIRST_KINDS = [Kind(rules, Level.EASY) for rules in MAIN_GAMES]


class Pools:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._resting_until: dict[Kind, Millis] = {}

    def top_up(self, run: Run, kind: Kind, now: Millis, size: int = POOL_SIZE) -> bool:
        """Adds one deal if the pool is short of them. Returns whether it did."""
        if now < self._resting_until.get(kind, now) or in_pool(self._db, kind) >= size:
            return False
        if not (is_added := add_to_pool(self._db, run, kind)):
            self._resting_until[kind] = now + REST
        return is_added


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
