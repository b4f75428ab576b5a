"""A tournament is a challenge that closes: reading its terms, and declaring its result."""

from datetime import datetime, tzinfo
from typing import NamedTuple

from sqlalchemy import Connection

from app.clock import Millis, to_datetime, to_millis
from app.contests import leaderboard
from app.contests.attempts import Contest
from app.engine.errors import Unreadable
from app.people import names
from app.store.tables import contests

MAX_TITLE_LENGTH = 40
# The longest emoji take 35 bytes each.
_MAX_TITLE_BYTES = 35 * MAX_TITLE_LENGTH


class Terms(NamedTuple):
    """What a challenge's maker can add to its deal."""

    title: str | None = None
    closes_at: Millis | None = None


NO_TERMS = Terms()


def read_title(text: str) -> str:
    try:
        return names.read_name(text, MAX_TITLE_LENGTH, _MAX_TITLE_BYTES)
    except Unreadable as refusal:
        if "number" in refusal.values:
            raise Unreadable(
                "A title has at most %(number)s characters.", number=MAX_TITLE_LENGTH
            ) from None
        raise Unreadable("A title cannot be empty, or hold control characters.") from None


def read_closing_time(text: str, now: Millis, zone: tzinfo | None = None) -> Millis:
    """In ISO 8601. Without a `zone` to read it in, it must have an offset.

    As in a browser, a time that summer time skips is an hour later, and one that comes twice is
    the first.
    """
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = None
    if zone and not moment:
        raise Unreadable("Choose the day and the time at which it closes.")
    if not moment or not (zone := moment.tzinfo or zone):
        raise Unreadable(
            "Write the closing time with its offset, such as 2027-01-31T19:00:00+01:00."
        )
    closes_at = to_millis(moment.replace(tzinfo=zone))
    if closes_at <= now:
        raise Unreadable("That closing time is in the past. Choose a later one.")
    if closes_at > _a_year_after(now):
        raise Unreadable("That closing time is more than a year off. Choose an earlier one.")
    return closes_at


def settle(tx: Connection, tournament: Contest) -> None:
    """Declares the result of one that has closed. Whoever first looks at its board does this.

    A move from before the close may still be on its way to the database. Whatever changes an
    entry shares this row's lock and heeds the flag, so it is either waited for here or left out.
    """
    its_row = contests.update().filter_by(id=tournament.id)
    if tx.execute(its_row.filter_by(is_settled=False).values(is_settled=True)).rowcount:
        # Stored, so that no merge, deletion or hiding can hand the win to someone else.
        for winner in leaderboard.top(tx, tournament, limit=1):
            tx.execute(its_row.values(winning_game=winner.game_id))


def _a_year_after(now: Millis) -> Millis:
    # Counted from the first of the month, which every year has.
    today = to_datetime(now)
    first = today.replace(day=1)
    return to_millis(first.replace(year=first.year + 1) + (today - first))
