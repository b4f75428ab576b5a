"""The challenges that a player has made, entered, or been offered as a rematch."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select, union

from app.challenges import challenges
from app.challenges.challenges import Challenge
from app.clock import Millis
from app.contests import leaderboard
from app.contests.leaderboard import Activity, Entry
from app.people.players import Player
from app.store.tables import attempts, challengers, contests


@dataclass(frozen=True)
class Listed:
    challenge: Challenge
    activity: Activity
    # None before the player's first move.
    own: Entry | None


def liveliest(
    tx: Connection, player_id: int | None, now: Millis, limit: int, skip: int = 0
) -> list[Listed]:
    """Those in which something happened last come first."""
    if player_id is None:
        return []
    first = contests.alias("first")
    finished = select(first.c.challenge).join(attempts).where(attempts.c.player_id == player_id)
    theirs = union(
        select(attempts.c.contest_id).filter_by(player_id=player_id),
        select(challengers.c.contest_id).filter_by(player_id=player_id),
        select(contests.c.id).where(
            contests.c.rematch_of.in_(finished.where(attempts.c.final_at.is_not(None)))
        ),
    )
    last_result = select(func.max(attempts.c.reached_at)).where(
        attempts.c.contest_id == contests.c.id, attempts.c.reached_at > contests.c.opens_at
    )
    last_event = func.coalesce(last_result.scalar_subquery(), contests.c.opens_at)
    query = select(contests.c.id).where(
        contests.c.id.in_(theirs), contests.c.challenge.is_not(None)
    )
    query = query.order_by(last_event.desc(), contests.c.id.desc())
    return with_ids(tx, list(tx.scalars(query.offset(skip).limit(limit))), player_id, now)


def with_ids(tx: Connection, ids: list[int], player_id: int, now: Millis) -> list[Listed]:
    if not ids:
        return []
    found = challenges.where(tx, contests.c.id.in_(ids), player_id, now, len(ids))
    return [
        Listed(
            one, leaderboard.activity(tx, one, player_id), leaderboard.own_entry(tx, one, player_id)
        )
        for one in sorted(found, key=lambda one: ids.index(one.id))
    ]


def is_due_a_name(tx: Connection, player: Player | None) -> bool:
    """Asked once, before their first entry: a made-up name means nothing to a friend."""
    if player is None or player.chose_name:
        return player is None
    entered = select(attempts).join(contests).where(attempts.c.player_id == player.id)
    return not tx.scalar(select(entered.where(contests.c.challenge.is_not(None)).exists()))
