"""Who may know what about a deal. Every page, call and download gets its answer here."""

from enum import Enum, auto
from typing import NamedTuple

from app.clock import HOUR, Millis

# A contest takes no new attempts once it closes. Those begun count for this much longer.
GRACE = HOUR


class Viewer(Enum):
    """Who is looking at a game."""

    ITS_PLAYER = auto()
    # Anyone, if the game is an entry on a public board.
    SPECTATOR = auto()
    STRANGER = auto()


class Access(NamedTuple):
    seed: bool
    replay: bool
    solver: bool


def is_final(closes_at: Millis | None, now: Millis) -> bool:
    """Whether no result on the deal can change a board. None is a deal outside any contest."""
    return closes_at is None or now >= closes_at + GRACE


def access(viewer: Viewer, closes_at: Millis | None, now: Millis) -> Access:
    """A deal is sealed for as long as knowing its cards could win someone a place."""
    is_unsealed = is_final(closes_at, now)
    return Access(
        seed=is_unsealed,
        replay=viewer is Viewer.ITS_PLAYER or (viewer is Viewer.SPECTATOR and is_unsealed),
        solver=viewer is Viewer.ITS_PLAYER and is_unsealed,
    )
