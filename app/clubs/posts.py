"""The challenges that have been posted to a club."""

from sqlalchemy import Connection, select

from app.challenges import lists as challenge_lists
from app.challenges.challenges import Challenge
from app.challenges.lists import Listed
from app.clock import Millis
from app.clubs.clubs import Club, require_founder
from app.store.database import upsert
from app.store.tables import club_challenges as posts


def add(tx: Connection, club: Club, challenge: Challenge, now: Millis) -> None:
    """Posting it again brings it back to the top."""
    post = upsert(tx, posts).values(club_id=club.id, contest_id=challenge.id, posted_at=now)
    tx.execute(
        post.on_conflict_do_update(
            index_elements=["club_id", "contest_id"], set_={"posted_at": now}
        )
    )


def take_down(tx: Connection, club: Club, challenge: Challenge) -> None:
    require_founder(club)
    tx.execute(posts.delete().filter_by(club_id=club.id, contest_id=challenge.id))


def newest(tx: Connection, club: Club, now: Millis, limit: int) -> list[Listed]:
    query = select(posts.c.contest_id).filter_by(club_id=club.id).limit(limit)
    ids = tx.scalars(query.order_by(posts.c.posted_at.desc(), posts.c.contest_id.desc())).all()
    return challenge_lists.with_ids(tx, list(ids), club.viewer_id, now)
