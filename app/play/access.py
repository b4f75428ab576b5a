"""Who may know what about a deal. Every page, call and download gets its answer here."""

from sqlalchemy import ColumnElement, exists

from app.clock import HOUR, Millis
from app.store.database import AnyRow
from app.store.tables import attempts, contests

# A daily deal takes no new attempts once it closes. Those begun count for this much longer.
GRACE = HOUR


def is_final(closes_at: Millis | None, now: Millis) -> bool:
    """Whether no result on the deal can change a daily's board. None is any other deal."""
    return closes_at is None or now >= closes_at + GRACE


def has_closed(closes_at: Millis | None, now: Millis) -> bool:
    """Of a challenge. A tournament has no extra hour, and its closing instant is too late."""
    return closes_at is not None and now >= closes_at


def is_owed_a_result(by: ColumnElement[int] | int | None) -> ColumnElement[bool]:
    """Of a contest: whether it is a challenge that this player has neither won nor given up."""
    entry = attempts.alias("own_entry")
    has_final_entry = exists().where(
        entry.c.contest_id == contests.c.id, entry.c.player_id == by, entry.c.final_at.is_not(None)
    )
    return contests.c.challenge.is_not(None) & ~has_final_entry


def is_sealed(contest: AnyRow, now: Millis) -> bool:
    """A deal is sealed for as long as knowing its cards could win the viewer a place.

    Until then they get no seed, no other player's replay and no help from the solver.
    The row has the contest's `closes_at` and `challenge`, and for a challenge `owes_result`.
    """
    if contest.challenge:
        return contest.owes_result and not has_closed(contest.closes_at, now)
    return not is_final(contest.closes_at, now)
