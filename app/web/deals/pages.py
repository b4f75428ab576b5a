"""Choosing a deal. Nothing that was typed is lost, or overruled without a word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated
from urllib.parse import parse_qs, unquote, urlsplit

from fastapi import Form, Query, Response

from app.deals import service
from app.deals.choices import Choices, LevelChoice
from app.deals.deals import Deal
from app.engine.catalogue import read_rules
from app.engine.errors import Refusal, Unreadable
from app.engine.rules import Rules
from app.solver.analysis import Verdict
from app.solver.asking import Asker
from app.web.common import cookies, links
from app.web.common.errors import status_of
from app.web.common.languages import LANGUAGES
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Replying, Router

router = Router(prefix="/new")


class Order(Choices):
    """The form, sent to be dealt."""

    game: str
    # Whether to ask first when a seed or link overrules another choice. Scripts leave it out.
    ask: bool = False


class LanguageSwitch(Choices):
    language: str


@router.get("")
def new_deal_page(reply: Replying, choices: Annotated[Choices, Query()]) -> Response:
    return _form(reply, choices)


@router.post("")
def new_deal(reply: Replying, asker: Asking, order: Annotated[Order, Form()]) -> Response:
    rules = read_rules(order.game, order.rules)
    try:
        return (_typed if order.seed.strip() else _fresh)(reply, asker, order, rules)
    except Refusal as refusal:
        response = _form(reply, order, status_of(refusal), refusal=refusal)
        if "seconds" in refusal.values:
            response.headers["Retry-After"] = str(refusal.values["seconds"])
        return response


@router.get("/rules")
def read_rules_first(reply: Replying, choices: Annotated[Choices, Query()]) -> Response:
    rules, back = choices.chosen, reply.url("new_deal_page", **choices.query)
    return reply.redirect(
        reply.url("rules_page", game=rules.name, rules=rules.house_rules_text, back=back)
    )


@router.post("/language")
def switch_language_in_form(reply: Replying, form: Annotated[LanguageSwitch, Form()]) -> Response:
    if form.language in LANGUAGES:
        reply.browser.keep_preferences(replace(reply.browser.preferences, language=form.language))
    is_untouched = form.query == Choices().query
    return reply.redirect(reply.url("new_deal_page", **({} if is_untouched else form.query)))


def _fresh(reply: Reply, asker: Asker, order: Order, rules: Rules) -> Response:
    if order.level:
        reply.browser.jar.set(cookies.LEVEL, order.level)
    fresh = service.new_deal(reply.to, asker, rules, order.level_or(reply.browser.level_choice))
    return reply.redirect(reply.url.deal(rules, fresh.seed) + fresh.shortfall)


def _typed(reply: Reply, asker: Asker, order: Order, chosen: Rules) -> Response:
    """People paste links into the seed field, too, often with a sentence around them."""
    link, doubts = links.find(order.seed), list[str]()
    if link and not link.startswith("/deal/"):
        address = reply.url.prefix + link
        if chosen.house_rules:
            doubts.append("own_rules")
    else:
        typed = _linked_deal(link) if link else Deal(chosen, _seed(order.seed))
        address = reply.url.deal(*typed)
        if not set(chosen.house_rules) <= set(typed.rules.house_rules):
            doubts.append("own_rules")
        should_win = order.ask and order.level_or(reply.browser.level_choice) is not LevelChoice.ANY
        if should_win and (verdict := service.verdict(reply.to, asker, typed)) != Verdict.WINNABLE:
            doubts.append(verdict)
    if order.ask and doubts:
        return _form(reply, order, doubts=doubts, address=address)
    return reply.redirect(address)


def _seed(text: str) -> str:
    if "://" in text:
        raise Unreadable("That link does not lead to a deal, a game or a daily deal.")
    return links.read_deal_number(text)


def _linked_deal(link: str) -> Deal:
    parts = urlsplit(link)
    game, _, seed = unquote(parts.path).removeprefix("/deal/").partition("/")
    rules = read_rules(game, parse_qs(parts.query).get("rules", ()))
    return Deal(rules, links.read_deal_number(seed))


def _form(
    reply: Reply,
    choices: Choices,
    status: int = 200,
    *,
    refusal: Refusal | None = None,
    doubts: Sequence[str] = (),
    address: str = "",
) -> Response:
    """With `doubts`, it says which choices the deal at `address` would not honour."""
    return reply.page(
        "deals/new.html",
        status,
        choices=choices,
        rules=choices.chosen,
        chosen_level=choices.level_or(reply.browser.level_choice),
        refusal=refusal,
        doubts=doubts,
        address=address,
    )
