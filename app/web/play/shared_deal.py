"""The share link that shows a deal, and the first move that makes a game of it."""

from typing import Annotated

from fastapi import Form, Response

from app.engine.actions import read_action
from app.engine.deal import deal
from app.engine.errors import Refusal
from app.engine.game import act, begin
from app.play import games, logbook
from app.play import service as playing
from app.stats import bests
from app.web.common.routing import Router
from app.web.common.visit import Visiting
from app.web.play import shown
from app.web.play.linked_deal import LinkedDeal
from app.web.play.news import Remembered

router = Router()


@router.get("/deal/{game}/{seed}")
def deal_page(visit: Visiting, linked: LinkedDeal) -> Response:
    with visit.db.read() as tx:
        opening, player_id = linked.table(tx, visit), visit.player_id(tx)
        begun = games.unfinished(tx, player_id, visit.now, of_deal=(linked.rules, linked.seed))
        best = bests.on_deal(tx, player_id, linked.rules, linked.seed, visit.now)
    unfinished = next((record for record in begun if record.moves), None)
    return shown.show(visit, opening, Remembered(best, unfinished) if best else shown.NO_NEWS)


@router.post("/deal/{game}/{seed}")
def first_move(visit: Visiting, linked: LinkedDeal, action: Annotated[str, Form()]) -> Response:
    if visit.began_game:
        return shown.show(visit, shown.of_game(visit, playing.own_game(visit, visit.began_game)))
    try:
        parsed = read_action(action)
        # Tried first, so that a refused move stores neither a game nor a player.
        act(begin(deal(linked.rules, linked.seed)), parsed)
    except Refusal as refusal:
        with visit.db.read() as tx:
            return shown.show_refusal(visit, linked.table(tx, visit), refusal)
    with visit.db.write() as tx:
        played = logbook.submit(tx, linked.begin(tx, visit, parsed), 0, parsed, visit.now)
    visit.began_game = played.saved.record.id
    return shown.show_played(visit, played)
