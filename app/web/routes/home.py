"""The front page and the rules."""

from fastapi import APIRouter, Response

from app.engine.catalogue import read_rules
from app.play import games
from app.web import table
from app.web.visit import Visiting

router = APIRouter()

# The deal in the picture of a layout, chosen for its court cards.
_SAMPLE_SEED = "patience"


@router.get("/")
def home_page(visit: Visiting) -> Response:
    with visit.db.read() as tx:
        unfinished = games.unfinished(tx, visit.player_id(tx), visit.now)
    return visit.page("home.html", unfinished=unfinished)


@router.get("/rules/{game}")
def rules_page(visit: Visiting, game: str) -> Response:
    rules = read_rules(game)
    return visit.page("rules.html", rules=rules, sample=table.of_deal(rules, _SAMPLE_SEED).view)
