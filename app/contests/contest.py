"""What every kind of contest has: a deal, and the hours in which it takes attempts."""

from dataclasses import dataclass, field
from datetime import date

from app.clock import Millis
from app.engine.rules import Rules
from app.play.access import Access, Viewer, access
from app.play.deals import stored_level
from app.play.positions import stored_rules
from app.solver.rating.levels import Level
from app.store.database import AnyRow


@dataclass(frozen=True)
class Contest:
    """As it stands at one moment."""

    id: int
    rules: Rules
    day: date
    # None if the deal was not rated.
    level: Level | None
    closes_at: Millis
    takes_attempts: bool
    # What anyone may know of the deal, and of the entries on its board.
    access: Access
    # None while the deal is sealed.
    seed: str | None = field(repr=False)


def from_row(row: AnyRow, now: Millis) -> Contest:
    allowed = access(Viewer.SPECTATOR, row.closes_at, now)
    return Contest(
        id=row.id,
        rules=stored_rules(row.game, row.rules),
        day=row.day,
        level=stored_level(row.level),
        closes_at=row.closes_at,
        takes_attempts=row.opens_at <= now < row.closes_at,
        access=allowed,
        seed=row.seed if allowed.seed else None,
    )
