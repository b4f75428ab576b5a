"""The front page and the rules."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import begin
from app.engine.view import view
from app.play import unfinished
from app.web.visit import Visiting

router = APIRouter()

_UNFINISHED_AT_HOME = 3
# The deal in the picture of a layout, chosen for its court cards.
_SAMPLE_SEED = "patience"


@router.get("/")
def home_page(visit: Visiting, game: str = "", seed: str = "") -> Response:
    """`game` and `seed` are what its form held when the language was changed."""
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        return visit.page(
            "site/home.html",
            unfinished=unfinished.newest(tx, player_id, visit.now, _UNFINISHED_AT_HOME),
            unfinished_count=unfinished.count(tx, player_id),
            typed_game=game,
            typed_seed=seed,
        )


@router.get("/rules/{game}")
def rules_page(
    visit: Visiting, game: str, rules: Annotated[tuple[str, ...], Query()] = (), back: str = ""
) -> Response:
    chosen = read_rules(game, rules)
    return visit.page(
        "games/rules.html",
        rules=chosen,
        sample=view(begin(deal(chosen, _SAMPLE_SEED))),
        back=back if visit.url.is_within_site(back) else None,
    )
