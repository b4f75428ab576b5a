"""Marking as helped the entries in challenges whose player knew more than the others."""

from sqlalchemy import BigInteger, ColumnElement, Connection, case, exists, literal, select

from app.store.tables import actions, attempts, contests, games, helped_deals

# A link opens in a chat app's own browser, and its player soon changes to their usual one.
MOST_ACTIONS_IN_A_FALSE_START = 3

_ITS_CONTEST = select(contests.c.closes_at).where(contests.c.id == attempts.c.contest_id)
_CLOSES_AT = _ITS_CONTEST.correlate_except(contests).scalar_subquery()
_IF_UNSETTLED = _ITS_CONTEST.where(contests.c.challenge.is_not(None), ~contests.c.is_settled)
# An entry in a challenge whose player has neither won nor given up.
IS_OPEN = attempts.c.final_at.is_(None) & _IF_UNSETTLED.exists()
# For whatever changes an entry in a challenge. The shared lock makes a tournament's settling wait.
MAY_CHANGE = _IF_UNSETTLED.with_for_update(read=True).exists()


def _knew_more(reached_at: ColumnElement[int]) -> ColumnElement[bool]:
    """Help counts against an open entry at once. All else must have come before its result."""
    own, other = games.alias("own"), games.alias("other")
    # Only a merge gives a player two games in one contest.
    is_rival = other.c.contest_id == attempts.c.contest_id
    telling_step = case((is_rival, MOST_ACTIONS_IN_A_FALSE_START + 1), else_=1)
    was_played = exists().where(
        actions.c.game_id == other.c.id, actions.c.step == telling_step, actions.c.at <= reached_at
    )
    knew_from_a_game = exists().where(
        other.c.player_id == own.c.player_id,
        other.c.deal == own.c.deal,
        other.c.id != own.c.id,
        was_played.correlate_except(actions) | (other.c.unsealed_at <= reached_at),
    )
    had_help = (
        exists()
        .where(helped_deals.c.player_id == own.c.player_id, helped_deals.c.deal == own.c.deal)
        .correlate_except(helped_deals)
    )
    before_the_close = _CLOSES_AT.is_(None) | had_help.where(helped_deals.c.helped_at < _CLOSES_AT)
    return MAY_CHANGE & exists().where(
        own.c.id == attempts.c.game_id,
        (own.c.helped & attempts.c.final_at.is_(None) & before_the_close)
        | knew_from_a_game.correlate_except(other)
        | had_help.where(helped_deals.c.helped_at < reached_at),
    )


# Of an entry's result as it stands.
KNEW_MORE = _knew_more(attempts.c.reached_at)
# An entry's mark after a new best score, which gains from all that has been learnt so far.
MARK_AFTER_A_GAIN = attempts.c.helped | _knew_more(literal(2**63 - 1, BigInteger))


def mark_open_entries(tx: Connection, which: ColumnElement[bool]) -> None:
    """Asked when an attempt starts, after help, and as it becomes final."""
    unmarked = attempts.update().where(which, attempts.c.final_at.is_(None), ~attempts.c.helped)
    tx.execute(unmarked.where(KNEW_MORE).values(helped=True))


def mark_all_entries(tx: Connection, player_id: int) -> None:
    """After a merge: what either player knew of a deal counts against the other's entry."""
    theirs = attempts.update().where(attempts.c.player_id == player_id)
    tx.execute(theirs.where(KNEW_MORE).values(helped=True))
