"""The front page and the rules."""

from fastapi import APIRouter, Response

from app.engine.catalogue import read_rules
from app.play import games
from app.web.table import shown
from app.web.visit import Visiting

router = APIRouter()

# The deal in the picture of a layout, chosen for its court cards.
_SAMPLE_SEED = "patience"


@router.get("/")
def home_page(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        unfinished = games.unfinished(tx, visit.player_id(tx), visit.now)
    return visit.page("site/home.html", unfinished=unfinished)


@router.get("/rules/{game}")
def rules_page(visit: Visiting, game: str) -> Response:
    rules = read_rules(game)
    return visit.page(
        "games/rules.html", rules=rules, sample=shown.of_deal(rules, _SAMPLE_SEED).view
    )
