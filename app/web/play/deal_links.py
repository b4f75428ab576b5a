"""The link that shows a deal, and the first move that makes a game of it."""

from typing import Annotated

from fastapi import Depends, Query, Response

from app.deals.deals import Deal
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.errors import Illegal, Unreadable
from app.engine.game import begin
from app.engine.view import view
from app.play import service
from app.play.service import KnownDeal
from app.web.common.links import read_deal_number
from app.web.common.once import FormReceipt
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Router, Text, Visiting
from app.web.play.news import NO_NEWS, Refused, Remembered, Tapped
from app.web.play.table import Table, show, show_game, show_played, with_seen_stock

router = Router(prefix="/deal/{game}/{seed}")


async def _linked_deal(
    game: str, seed: str, rules: Annotated[tuple[str, ...], Query()] = ()
) -> Deal:
    return Deal(read_rules(game, rules), read_deal_number(seed))


LinkedDeal = Annotated[Deal, Depends(_linked_deal)]


@router.get("")
def deal_page(visitor: Visiting, reply: Replying, linked: LinkedDeal) -> Response:
    known = service.look_up_deal(visitor, linked)
    news = Remembered(known.best, known.unfinished) if known.best else NO_NEWS
    return show(reply, _table(reply, linked, known), news)


@router.post("")
def first_move(
    visitor: Visiting, reply: Replying, receipt: FormReceipt, linked: LinkedDeal, action: Text
) -> Response:
    if receipt.began_game:
        return show_game(reply, service.own_game(visitor, receipt.began_game))
    try:
        played = service.take_first_action(visitor, linked, action)
    except (Unreadable, Illegal) as refusal:
        known = service.look_up_deal(visitor, linked)
        return show(reply, _table(reply, linked, known), Refused(refusal))
    receipt.began_game = played.saved.record.id
    return show_played(reply, played)


@router.get("/needs")
def needs_in_deal(
    visitor: Visiting, reply: Replying, linked: LinkedDeal, tapped: Tapped
) -> Response:
    known = service.look_up_deal(visitor, linked)
    return show(reply, _table(reply, linked, known), tapped.why_not(deal(*linked)))


def _table(reply: Reply, linked: Deal, known: KnownDeal) -> Table:
    game, level = begin(deal(*linked)), known.proof.level if known.proof else None
    proven, day = bool(known.proof), known.archived_day
    table = Table(reply.url, view(game), linked.seed, proven, level, archived_day=day)
    return with_seen_stock(reply, table, game)
