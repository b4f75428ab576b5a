"""A month of daily deals, for everyone or for a club."""

from fastapi import APIRouter, Response

from app.contests import months, standings
from app.engine.catalogue import read_rules
from app.people import clubs
from app.web import membership
from app.web.visit import Visit, Visiting

router = APIRouter()

_TOP_ENTRIES = 100


@router.get("/standings/{game}")
def standings_page(visit: Visiting, game: str, club: str = "") -> Response:
    return _page(visit, game, None, club)


@router.get("/standings/{game}/{month}")
def months_page(visit: Visiting, game: str, month: str, club: str = "") -> Response:
    return _page(visit, game, month, club)


def _page(visit: Visit, game: str, asked: str | None, club_id: str) -> Response:
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        club = membership.chosen(tx, club_id, player_id)
        month = months.find(tx, read_rules(game), asked, visit.now)
        table = standings.read(tx, month.rules, month.first_day, player_id, _TOP_ENTRIES, club)
        own_clubs = clubs.of_player(tx, player_id)
    return visit.page(
        "contests/standings.html", month=month, standings=table, club=club, own_clubs=own_clubs
    )
