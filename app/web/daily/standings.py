"""A month of daily deals, for everyone or for a club."""

from fastapi import Response

from app.clubs import clubs
from app.daily import months, standings
from app.engine.catalogue import read_rules
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting

router = Router()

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
        club = clubs.chosen(tx, club_id, player_id)
        month = months.find(tx, read_rules(game), asked, visit.now)
        table = standings.read(tx, month.rules, month.first_day, player_id, _TOP_ENTRIES, club)
        own_clubs = clubs.of_player(tx, player_id)
    return visit.page(
        "daily/standings.html", month=month, standings=table, club=club, own_clubs=own_clubs
    )
