"""What a visitor can do with clubs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from app.challenges import boards, challenges
from app.challenges import service as challenge_service
from app.challenges.boards import Listed
from app.challenges.tournaments import NO_TERMS, Terms
from app.clubs import clubs
from app.clubs.clubs import Club, Summary
from app.contests import leaderboard
from app.daily import days, standings
from app.engine.catalogue import read_rules
from app.engine.rules import Rules
from app.people.limits import Limit
from app.people.visitor import Visitor
from app.solver.asking import Asker
from app.solver.rating.levels import Level
from app.store import tables
from app.store.tables import club_challenges, memberships

_TOP_ENTRIES = 20
_NEWEST_POSTS = 10


@dataclass(frozen=True)
class Overview:
    club: Club
    posts: list[Listed]
    deal: days.Daily
    board: leaderboard.Board
    standings: leaderboard.Ranking


def own_clubs(visitor: Visitor) -> list[Summary]:
    if not (player := visitor.known_as):
        return []
    with visitor.db.read() as tx:
        return clubs.of_player(tx, player.id)


def find(visitor: Visitor, club_id: str) -> Club:
    with visitor.db.read() as tx:
        return clubs.find(tx, club_id, visitor.player_id(tx))


def overview(visitor: Visitor, club_id: str, game: str) -> Overview:
    with visitor.db.read() as tx:
        club = clubs.find(tx, club_id, visitor.player_id(tx))
        deal = days.today(tx, read_rules(game), visitor.now)
        return Overview(
            club,
            boards.with_ids(tx, clubs.posted(tx, club, _NEWEST_POSTS), club.viewer_id, visitor.now),
            deal,
            leaderboard.board(tx, deal, club.viewer_id, _TOP_ENTRIES, club.member_ids),
            standings.read(tx, deal.rules, deal.day, club.viewer_id, _TOP_ENTRIES, club.member_ids),
        )


def invitation(visitor: Visitor, token: str) -> tuple[Summary, bool]:
    """The club that it is to, and whether the visitor is a member already."""
    with visitor.db.read() as tx:
        club = clubs.invited_to(tx, token)
        return club, club in clubs.of_player(tx, visitor.player_id(tx))


def make(visitor: Visitor, name: str, own_name: str | None = None) -> Club:
    visitor.spend(Limit.CLUBS)
    with visitor.db.write() as tx:
        return clubs.create(tx, name, visitor.enrol_as(tx, own_name), visitor.now)


def join(visitor: Visitor, invitation: str, own_name: str | None = None) -> Club:
    # A dead invitation is refused without the write lock, and makes nobody a player.
    with visitor.db.read() as tx:
        clubs.invited_to(tx, invitation)
    with visitor.db.write() as tx:
        return clubs.join(tx, invitation, visitor.enrol_as(tx, own_name), visitor.now)


def leave(visitor: Visitor, club_id: str) -> None:
    with _as_member(visitor, club_id) as (tx, club):
        tx.execute(memberships.delete().filter_by(club_id=club.id, player_id=club.viewer_id))
        clubs.close_if_empty(tx, [club.id])


def rename(visitor: Visitor, club_id: str, name: str) -> None:
    with _as_founder(visitor, club_id) as (tx, club):
        tx.execute(tables.clubs.update().filter_by(id=club.id).values(name=clubs.read_name(name)))


def replace_invitation(visitor: Visitor, club_id: str) -> None:
    with _as_founder(visitor, club_id) as (tx, club):
        clubs.replace_invitation(tx, club)


def remove_member(visitor: Visitor, club_id: str, number: int) -> None:
    """The invitation that they know ends too, even if they have just left by themselves."""
    with _as_founder(visitor, club_id) as (tx, club):
        clubs.replace_invitation(tx, club)
        if club.other_member(number):
            tx.execute(memberships.delete().filter_by(club_id=club.id, number=number))


def close(visitor: Visitor, club_id: str) -> None:
    with _as_founder(visitor, club_id) as (tx, club):
        clubs.delete(tx, club.id)


def post_challenge(visitor: Visitor, club_id: str, link_id: str) -> None:
    with _as_member(visitor, club_id) as (tx, club):
        challenge = challenges.find(tx, link_id, club.viewer_id, visitor.now)
        clubs.post(tx, club, challenge.id, visitor.now)


def post_fresh_challenge(
    visitor: Visitor,
    asker: Asker,
    club_id: str,
    rules: Rules,
    level: Level | None = None,
    terms: Terms = NO_TERMS,
) -> challenge_service.Made:
    # A stranger is refused before a deal is found for them.
    find(visitor, club_id)
    made = challenge_service.on_fresh_deal(visitor, asker, rules, level, terms)
    post_challenge(visitor, club_id, made.challenge.link_id)
    return made


def take_down_challenge(visitor: Visitor, club_id: str, link_id: str) -> None:
    with _as_founder(visitor, club_id) as (tx, club):
        challenge = challenges.find(tx, link_id, club.viewer_id, visitor.now)
        tx.execute(club_challenges.delete().filter_by(club_id=club.id, contest_id=challenge.id))


@contextmanager
def _as_member(visitor: Visitor, club_id: str) -> Iterator[tuple[Connection, Club]]:
    """A write transaction, with the visitor and their club locked."""
    with visitor.db.write() as tx:
        yield tx, clubs.find(tx, club_id, visitor.player_id(tx, lock=True), lock=True)


@contextmanager
def _as_founder(visitor: Visitor, club_id: str) -> Iterator[tuple[Connection, Club]]:
    with _as_member(visitor, club_id) as (tx, club):
        club.require_founder()
        yield tx, club
