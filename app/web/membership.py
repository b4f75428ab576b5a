"""What pages and the API both do with clubs."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from app.people import clubs, players
from app.people.clubs import Club
from app.web.visit import Visit
from app.web.visitor.limits import Limit


def chosen(tx: Connection, club_id: str, player_id: int | None) -> Club | None:
    """The club that a board's `?club=` names. With none, the board is everyone's."""
    return clubs.find(tx, club_id, player_id) if club_id else None


@contextmanager
def changing(visit: Visit, club_id: str) -> Iterator[tuple[Connection, Club]]:
    """A write transaction, with the visitor and their club locked."""
    with visit.db.write() as tx:
        device = visit.device(tx, lock=True)
        yield tx, clubs.find(tx, club_id, device.player.id if device else None, lock=True)


def make(visit: Visit, tx: Connection, name: str, own_name: str | None = None) -> Club:
    visit.spend(Limit.CLUBS)
    return clubs.create(tx, name, _enrol(visit, tx, own_name), visit.now)


def join(visit: Visit, invitation: str, own_name: str | None = None) -> Club:
    # A dead invitation is refused without the write lock, and makes nobody a player.
    with visit.db.read() as tx:
        clubs.invited_to(tx, invitation)
    with visit.db.write() as tx:
        return clubs.join(tx, invitation, _enrol(visit, tx, own_name), visit.now)


def invitation_link(visit: Visit, club: Club) -> str:
    return f"{visit.origin}{visit.url('invitation_page', token=club.invite)}"


def _enrol(visit: Visit, tx: Connection, own_name: str | None) -> int:
    player_id = visit.enrol(tx).id
    if own_name:
        players.rename(tx, player_id, own_name)
    return player_id
