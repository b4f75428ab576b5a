"""What every kind of contest has."""

from dataclasses import dataclass, field

from app.engine.rules import Rules
from app.play.access import Access
from app.solver.rating.levels import Level


@dataclass(frozen=True)
class Contest:
    """As it stands for one viewer at one moment."""

    id: int
    rules: Rules
    # None if the deal was not rated.
    level: Level | None
    takes_attempts: bool
    # What the viewer may know of the deal, and of the entries on its board.
    access: Access
    # None while the deal is sealed.
    seed: str | None = field(repr=False)
