"""Choosing a deal, and the share link that shows it."""

import re
from typing import Annotated
from urllib.parse import parse_qs, unquote

from fastapi import APIRouter, Form, Response

from app.engine.actions import read_action
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Refusal, Unreadable
from app.engine.game import act, begin
from app.engine.rules import Rules
from app.engine.typed import tidy
from app.play import games, logbook
from app.web import playing
from app.web.table import shown
from app.web.table.linked_deal import LinkedDeal
from app.web.table.news import Unfinished
from app.web.visit import Visiting
from app.web.visitor.limits import Limit

router = APIRouter()

_PASTED_LINK = re.compile(r"/deal/([^/]+)/([^/?#\s]+)/?(?:\?([^#\s]*))?")
_PUNCTUATION = ".,;:!?)]>\"'”’»"


@router.get("/new")
def new_deal_page(visit: Visiting, game: str = MAIN_GAMES[0].name, rules: str = "") -> Response:
    return visit.page("play/new.html", rules=read_rules(game, rules), seed="", refusal=None)


@router.post("/new")
def new_deal(
    visit: Visiting,
    game: Annotated[str, Form()],
    rules: Annotated[tuple[str, ...], Form()] = (),
    seed: Annotated[str, Form()] = "",
    winnable: Annotated[bool, Form()] = True,
) -> Response:
    chosen = read_rules(game, rules)
    if seed.strip():
        try:
            return visit.redirect(visit.url.deal(*_typed_deal(chosen, seed)))
        except Unreadable as refusal:
            return visit.page("play/new.html", 422, rules=chosen, seed=seed, refusal=refusal)
    visit.spend(Limit.GAMES)
    seed, proven = playing.pick_seed(visit, chosen, winnable=winnable)
    # A fragment, so that the notice is not part of the link that gets shared.
    notice = "#unproven" if winnable and not proven else ""
    return visit.redirect(visit.url.deal(chosen, seed) + notice)


@router.get("/deal/{game}/{seed}")
def deal_page(visit: Visiting, linked: LinkedDeal) -> Response:
    with visit.db.read() as tx:
        opening, player_id = linked.table(tx, visit), visit.player_id(tx)
        begun = games.unfinished(tx, player_id, visit.now, of_deal=(linked.rules, linked.seed))
    return shown.show(visit, opening, Unfinished(begun[0]) if begun else shown.NO_NEWS)


@router.post("/deal/{game}/{seed}")
def first_move(visit: Visiting, linked: LinkedDeal, action: Annotated[str, Form()]) -> Response:
    try:
        parsed = read_action(action)
        # Tried first, so that a refused move stores neither a game nor a player.
        act(begin(deal(linked.rules, linked.seed)), parsed)
    except Refusal as refusal:
        with visit.db.read() as tx:
            return shown.show_refusal(visit, linked.table(tx, visit), refusal)
    with visit.db.write() as tx:
        played = logbook.submit(tx, linked.begin(tx, visit, parsed), 0, parsed, visit.now)
    return shown.show_played(visit, played)


def _typed_deal(rules: Rules, text: str) -> tuple[Rules, str]:
    """People paste a deal link into the seed field, too, often with the sentence around it."""
    if link := _PASTED_LINK.search(tidy(text).replace("&amp;", "&")):
        game, text, query = (part.rstrip(_PUNCTUATION) for part in link.groups(""))
        rules = read_rules(unquote(game), parse_qs(query).get("rules", ()))
    return rules, read_seed(text)
