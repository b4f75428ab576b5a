"""Clubs: making one, joining it, and who is in it.

The founder is whoever has been a member longest, so no club is ever without one. Every change
locks the player who makes it and then the club, and looks at the members only after that.
"""

import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import Connection, Select, exists, func, select

from app.clock import Millis
from app.engine.typed import tidy
from app.errors import NoRoom, NotFound, NotFounder
from app.people import names
from app.store.database import upsert
from app.store.tables import club_challenges, clubs, memberships, players

MAX_NAME_LENGTH = 40
MAX_MEMBERS = 500
MAX_CLUBS_EACH = 20

_ID = re.compile(r"[0-9a-f]{20}")
_INVITE = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_SIZE = select(func.count()).where(memberships.c.club_id == clubs.c.id).correlate(clubs)
_SUMMARIES = select(clubs.c.id, clubs.c.name, _SIZE.scalar_subquery())


class Summary(NamedTuple):
    """What the holder of an invitation may know of a club."""

    id: str
    name: str
    size: int


class Member(NamedTuple):
    player_id: int
    number: int
    name: str
    hidden: bool


@dataclass(frozen=True)
class Club:
    """As one of its members sees it. Only `find` makes one, so to hold one is to be let in."""

    id: str
    name: str
    invite: str = field(repr=False)
    viewer_id: int
    # The longest-standing first.
    members: list[Member]

    @property
    def founder(self) -> Member:
        return self.members[0]

    @property
    def viewer_is_founder(self) -> bool:
        return self.founder.player_id == self.viewer_id

    @property
    def member_ids(self) -> Select[int]:
        return select(memberships.c.player_id).where(memberships.c.club_id == self.id)

    @cached_property
    def named_members(self) -> list[Member]:
        """A player whom the host has hidden is named to nobody else."""
        return [
            each for each in self.members if not each.hidden or each.player_id == self.viewer_id
        ]

    @cached_property
    def namesakes(self) -> dict[int, int]:
        return names.namesakes({each.player_id: each.name for each in self.named_members})

    def require_founder(self) -> None:
        if not self.viewer_is_founder:
            raise NotFounder("Only the club’s founder can do that.")

    def other_member(self, number: int) -> Member | None:
        """Anyone but the founder."""
        return next((member for member in self.members[1:] if member.number == number), None)


def read_name(text: str) -> str:
    return names.read_name(text, MAX_NAME_LENGTH)


def find(tx: Connection, club_id: str, player_id: int | None, *, lock: bool = False) -> Club:
    """A stranger gets the same refusal, after the same work, whether the club exists or not."""
    if player_id is not None and _ID.fullmatch(club_id):
        query = select(clubs).where(clubs.c.id == club_id, clubs.c.id.in_(_ids_of([player_id])))
        if row := tx.execute(query.with_for_update() if lock else query).first():
            members = _members(tx, club_id)
            # They may have been removed while we waited for the lock.
            if any(member.player_id == player_id for member in members):
                return Club(row.id, row.name, row.invite, player_id, members)
    raise NotFound(
        "There is no such club, or you are not a member. To join, ask for its invitation."
    )


def of_player(tx: Connection, player_id: int | None) -> list[Summary]:
    """In the order in which they were joined."""
    query = _SUMMARIES.join(memberships).where(memberships.c.player_id == player_id)
    return [
        Summary(*row) for row in tx.execute(query.order_by(memberships.c.joined_at, clubs.c.name))
    ]


def invited_to(tx: Connection, invitation: str, *, lock: bool = False) -> Summary:
    """`invitation` is the link or its token, alone or in the message that it came in."""
    if token := _token_in(invitation):
        query = select(clubs.c.id).where(clubs.c.invite == token)
        club_id = tx.scalar(query.with_for_update() if lock else query)
        # A second query, which counts those who joined while we waited for the lock.
        if row := tx.execute(_SUMMARIES.where(clubs.c.id == club_id)).first():
            return Summary(*row)
    raise NotFound("This invitation does not work. It may have been replaced: ask for a new one.")


def create(tx: Connection, name: str, player_id: int, now: Millis) -> Club:
    club_id = secrets.token_hex(10)
    row = {"id": club_id, "name": name, "invite": _new_invite(), "admitted": 0, "created_at": now}
    tx.execute(clubs.insert().values(row))
    _admit(tx, club_id, player_id, now)
    return find(tx, club_id, player_id)


def join(tx: Connection, invitation: str, player_id: int, now: Millis) -> Club:
    """A member who joins again stays as they were."""
    club = invited_to(tx, invitation, lock=True)
    if club.id not in tx.scalars(_ids_of([player_id])).all():
        if club.size >= MAX_MEMBERS:
            raise NoRoom("A club has at most %(number)s members.", number=MAX_MEMBERS)
        _admit(tx, club.id, player_id, now)
    return find(tx, club.id, player_id)


def replace_invitation(tx: Connection, club: Club) -> None:
    tx.execute(clubs.update().filter_by(id=club.id).values(invite=_new_invite()))


def post(tx: Connection, club: Club, contest_id: int, now: Millis) -> None:
    """Posting a challenge again brings it back to the top."""
    key = {"club_id": club.id, "contest_id": contest_id}
    insert = upsert(tx, club_challenges).values(**key, posted_at=now)
    tx.execute(insert.on_conflict_do_update(index_elements=list(key), set_={"posted_at": now}))


def posted(tx: Connection, club: Club, limit: int) -> list[int]:
    """The ids of its challenges, the newest first."""
    post = club_challenges.c
    query = select(post.contest_id).filter_by(club_id=club.id).limit(limit)
    return list(tx.scalars(query.order_by(post.posted_at.desc(), post.contest_id.desc())))


def lock_all_of(tx: Connection, player_ids: Collection[int]) -> list[str]:
    """For a merge or a deletion. Returns the ids of the players' clubs."""
    query = select(clubs.c.id).where(clubs.c.id.in_(_ids_of(player_ids))).order_by(clubs.c.id)
    return list(tx.scalars(query.with_for_update()))


def close_if_empty(tx: Connection, club_ids: Collection[str]) -> None:
    has_members = exists().where(memberships.c.club_id == clubs.c.id)
    tx.execute(clubs.delete().where(clubs.c.id.in_(club_ids), ~has_members))


def search(tx: Connection, text: str) -> list[Summary]:
    """For the host: clubs whose name holds the text, or whose id or invitation it holds."""
    wanted = names.folded(text)
    rows = tx.execute(_SUMMARIES.add_columns(clubs.c.invite).order_by(clubs.c.created_at))
    return [
        Summary(club_id, name, size)
        for club_id, name, size, invite in rows
        if wanted in name.casefold() or club_id in wanted or invite in wanted
    ]


def delete(tx: Connection, club_id: str) -> str | None:
    """Returns the name that it had, if there was such a club."""
    name: str | None = tx.scalar(clubs.delete().filter_by(id=club_id).returning(clubs.c.name))
    return name


def _admit(tx: Connection, club_id: str, player_id: int, now: Millis) -> None:
    if len(tx.scalars(_ids_of([player_id])).all()) >= MAX_CLUBS_EACH:
        raise NoRoom(
            "A player is in at most %(number)s clubs. Leave one first.", number=MAX_CLUBS_EACH
        )
    count = clubs.update().filter_by(id=club_id).values(admitted=clubs.c.admitted + 1)
    number = tx.scalar(count.returning(clubs.c.admitted))
    membership = memberships.insert().values(player_id=player_id, club_id=club_id)
    tx.execute(membership.values(number=number, joined_at=now))


def _members(tx: Connection, club_id: str) -> list[Member]:
    query = select(memberships.c.number, *players.c["id", "name", "chose_name", "hidden"])
    query = query.join_from(memberships, players).where(memberships.c.club_id == club_id)
    return [
        Member(player_id, number, names.stored_name(name, is_chosen), hidden)
        for number, player_id, name, is_chosen, hidden in tx.execute(query.order_by("number"))
    ]


def _ids_of(player_ids: Collection[int]) -> Select[str]:
    return select(memberships.c.club_id).where(memberships.c.player_id.in_(player_ids))


def _new_invite() -> str:
    return secrets.token_hex(16)


def _token_in(text: str) -> str | None:
    # Decoded, since mail filters wrap a link in one of their own.
    found = _INVITE.search(tidy(unquote(text)).rpartition("/join/")[2])
    return found[0] if found else None
