"""Marking as helped the entries in challenges whose player knew more than the others.

It stands this low because starting an attempt, the solver's help and a merge all need it.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists

from app.store.tables import attempts, contests, games

_IN_A_CHALLENGE = exists().where(
    contests.c.id == attempts.c.contest_id, contests.c.challenge.is_not(None)
)
# An entry in a challenge whose player has neither won nor given up.
IS_OPEN = attempts.c.final_at.is_(None) & _IN_A_CHALLENGE

_GAME_IS_HELPED = exists().where(games.c.id == attempts.c.game_id, games.c.helped)


def _had_played_the_deal() -> ColumnElement[bool]:
    """In a game outside this contest, begun before the entry's result was reached."""
    own, other, its_entry = games.alias("own"), games.alias("other"), attempts.alias("its_entry")
    # Giving up shows the seed and the others' replays, even without a move.
    gave_up = exists().where(its_entry.c.game_id == other.c.id, its_entry.c.final_at.is_not(None))
    return exists().where(
        own.c.id == attempts.c.game_id,
        *(other.c[name] == own.c[name] for name in ("player_id", "game", "rules", "seed")),
        other.c.id != own.c.id,
        other.c.contest_id.is_distinct_from(attempts.c.contest_id),
        other.c.created_at <= attempts.c.reached_at,
        (other.c.moves > 0) | other.c.helped | gave_up,
    )


_HAD_PLAYED_THE_DEAL = _had_played_the_deal()


def mark_entry(tx: Connection, game_id: str) -> None:
    """Asked when an attempt starts, and once more just before it becomes final."""
    _mark(tx, attempts.c.game_id == game_id, IS_OPEN, _GAME_IS_HELPED | _HAD_PLAYED_THE_DEAL)


def mark_helped(tx: Connection, game_ids: Collection[str]) -> None:
    """These games have just had the solver's help. A final entry was earned without it."""
    _mark(tx, attempts.c.game_id.in_(game_ids), IS_OPEN)


def mark_rivals(tx: Connection, player_ids: Collection[int]) -> None:
    """Before a merge: an entry that was still open when the other player's was unsealed."""
    rival = attempts.alias("rival")
    was_unsealed_first = exists().where(
        rival.c.contest_id == attempts.c.contest_id,
        rival.c.player_id.in_(player_ids),
        rival.c.final_at.is_not(None),
        attempts.c.final_at.is_(None) | (rival.c.final_at < attempts.c.final_at),
    )
    _mark(tx, attempts.c.player_id.in_(player_ids), was_unsealed_first)


def mark_merged(tx: Connection, player_id: int) -> None:
    """After a merge: what either player knew of a deal counts against the other's entry."""
    knew_the_deal = (IS_OPEN & _GAME_IS_HELPED) | (_IN_A_CHALLENGE & _HAD_PLAYED_THE_DEAL)
    _mark(tx, attempts.c.player_id == player_id, knew_the_deal)


def _mark(tx: Connection, *which: ColumnElement[bool]) -> None:
    tx.execute(attempts.update().where(*which).values(helped=True))
