"""Making a club, joining one, and its page."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.contests import daily, leaderboard, posts, standings
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.errors import Refusal, Unreadable
from app.errors import NoRoom
from app.people import clubs, names
from app.web import membership
from app.web.visit import Visit, Visiting

router = APIRouter()

Text = Annotated[str, Form()]

_TOP_ENTRIES = 20
_NEWEST_POSTS = 10


@router.get("/clubs")
def clubs_page(visit: Visiting) -> Response:
    return _clubs_page(visit)


@router.post("/clubs")
def make_club(visit: Visiting, name: Text = "", own_name: Text = "") -> Response:
    field = "own_name"
    try:
        chosen = _read_own_name(own_name)
        field = "name"
        club_id = _make_once(visit, clubs.read_name(name), chosen)
    except (Unreadable, NoRoom) as refusal:
        return _clubs_page(visit, name, own_name, {field: refusal})
    return visit.redirect(visit.url("club_page", club_id=club_id))


@router.get("/join/{token}")
def invitation_page(visit: Visiting, token: str) -> Response:
    return _invitation_page(visit, token)


@router.post("/join/{token}")
def join_club(visit: Visiting, token: str, own_name: Text = "") -> Response:
    try:
        club = membership.join(visit, token, _read_own_name(own_name))
    except Unreadable as refusal:
        return _invitation_page(visit, token, own_name, refusal)
    return visit.redirect(visit.url("club_page", club_id=club.id))


@router.get("/club/{club_id}")
def club_page(visit: Visiting, club_id: str, game: str = MAIN_GAMES[0].name) -> Response:
    with visit.db.read() as tx:
        player = visit.player(tx)
        club = clubs.find(tx, club_id, player.id if player else None)
        deal = daily.today(tx, read_rules(game), visit.now)
        return visit.page(
            "clubs/club.html",
            club=club,
            player=player,
            invitation=membership.invitation_link(visit, club),
            posts=posts.newest(tx, club, visit.now, _NEWEST_POSTS),
            deal=deal,
            board=leaderboard.board(tx, deal, club.viewer_id, _TOP_ENTRIES, club),
            standings=standings.read(tx, deal.rules, deal.day, club.viewer_id, _TOP_ENTRIES, club),
        )


def _read_own_name(text: str) -> str | None:
    """It may be left empty."""
    return names.read_name(text) if text.strip() else None


def _make_once(visit: Visit, name: str, own_name: str | None) -> str:
    """A form that is sent again finds the club that it made, while nobody else has joined."""
    with visit.db.write() as tx:
        device = visit.device(tx, lock=True)
        for club in clubs.of_player(tx, device.player.id if device else None):
            if (club.name, club.size) == (name, 1):
                return club.id
        return membership.make(visit, tx, name, own_name).id


def _clubs_page(
    visit: Visit, name: str = "", own_name: str = "", refusals: dict[str, Refusal] | None = None
) -> Response:
    with visit.db.read() as tx:
        player = visit.player(tx)
        own_clubs = clubs.of_player(tx, player.id if player else None)
    return visit.page(
        "clubs/list.html",
        422 if refusals else 200,
        player=player,
        own_clubs=own_clubs,
        name=name,
        own_name=own_name,
        refusals=refusals or {},
    )


def _invitation_page(
    visit: Visit, token: str, own_name: str = "", refusal: Refusal | None = None
) -> Response:
    with visit.db.read() as tx:
        club, player = clubs.invited_to(tx, token), visit.player(tx)
        is_member = club in clubs.of_player(tx, player.id if player else None)
    if is_member:
        return visit.redirect(visit.url("club_page", club_id=club.id))
    return visit.page(
        "clubs/invitation.html",
        422 if refusal else 200,
        club=club,
        player=player,
        own_name=own_name,
        refusal=refusal,
    )
