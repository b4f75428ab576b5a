"""Choosing a game, and reading its rules."""

from typing import Annotated

from fastapi import Query, Response

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import begin
from app.engine.view import view
from app.solver.rating.odds import Trait
from app.web.common.routing import Replying, Router

router = Router()

# The deal in the picture of a layout, chosen for its court cards.
_SAMPLE_SEED = "patience"


@router.get("/games")
def games_page(reply: Replying, kind: Trait | None = None) -> Response:
    return reply.page("rules/all.html", kind=kind)


@router.get("/play/{game}")
def play_by_name(
    reply: Replying, game: str, rules: Annotated[tuple[str, ...], Query()] = ()
) -> Response:
    """It leads to the form and not to a deal, since a GET never runs the solver."""
    chosen = read_rules(game, rules)
    return reply.redirect(
        reply.url("new_deal_page", game=chosen.name, rules=chosen.house_rules_text)
    )


@router.get("/rules/{game}")
def rules_page(
    reply: Replying, game: str, rules: Annotated[tuple[str, ...], Query()] = (), back: str = ""
) -> Response:
    chosen = read_rules(game, rules)
    return reply.page(
        "rules/rules.html",
        rules=chosen,
        sample=view(begin(deal(chosen, _SAMPLE_SEED))),
        back=reply.url.if_within_site(back),
    )
