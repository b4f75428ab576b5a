"""The front page and the rules."""

from fastapi import APIRouter, Response

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import begin
from app.engine.view import view
from app.play import games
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
    sample = view(begin(deal(rules, _SAMPLE_SEED)))
    return visit.page("games/rules.html", rules=rules, sample=sample)
