"""Choosing a deal. Nothing that was typed is lost, or overruled without a word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import parse_qs, unquote, urlsplit

from fastapi import Form, Query, Response

from app.deals import deals
from app.deals import service as dealing
from app.deals.choices import Choices, LevelChoice
from app.engine.catalogue import read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Refusal, Unreadable
from app.engine.rules import Rules
from app.people.limits import Limit
from app.solver.analysis import UNDECIDED, Verdict
from app.solver.tasks import Solve
from app.web.common import cookies, links
from app.web.common.errors import status_of
from app.web.common.languages import LANGUAGES
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting

router = Router(prefix="/new")

_SECONDS_TO_CHECK_A_SEED = 2.0


class Order(Choices):
    """The form, sent to be dealt."""

    game: str
    # Whether to ask first when a seed or link overrules another choice. Scripts leave it out.
    ask: bool = False


class LanguageSwitch(Choices):
    language: str


@router.get("")
def new_deal_page(visit: Visiting, choices: Annotated[Choices, Query()]) -> Response:
    return _form(visit, choices)


@router.post("")
def new_deal(visit: Visiting, order: Annotated[Order, Form()]) -> Response:
    rules = read_rules(order.game, order.rules)
    try:
        return _typed(visit, order, rules) if order.seed.strip() else _fresh(visit, order, rules)
    except Refusal as refusal:
        response = _form(visit, order, status_of(refusal), refusal=refusal)
        if "seconds" in refusal.values:
            response.headers["Retry-After"] = str(refusal.values["seconds"])
        return response


@router.get("/rules")
def read_rules_first(visit: Visiting, choices: Annotated[Choices, Query()]) -> Response:
    rules, back = choices.chosen, visit.url("new_deal_page", **choices.query)
    return visit.redirect(
        visit.url("rules_page", game=rules.name, rules=rules.house_rules_text, back=back)
    )


@router.post("/language/{page}")
def switch_language_in_form(
    visit: Visiting,
    page: Literal["home_page", "new_deal_page"],
    form: Annotated[LanguageSwitch, Form()],
) -> Response:
    if form.language in LANGUAGES:
        visit.keep_preferences(replace(visit.preferences, language=form.language))
    is_untouched = form.query == Choices().query
    return visit.redirect(visit.url(page, **({} if is_untouched else form.query)))


def _fresh(visit: Visit, order: Order, rules: Rules) -> Response:
    visit.spend(Limit.GAMES)
    if order.level:
        visit.jar.set(cookies.LEVEL, order.level)
    choice = order.level_or(visit.level_choice)
    winnable, level = choice is not LevelChoice.ANY, choice.level_in(rules)
    fresh = dealing.fresh_deal(visit, visit.asker, rules, winnable=winnable, level=level)
    return visit.redirect(visit.url.deal(rules, fresh.seed) + fresh.shortfall)


def _typed(visit: Visit, order: Order, chosen: Rules) -> Response:
    """People paste links into the seed field, too, often with a sentence around them."""
    link = links.find(order.seed)
    if link and not link.startswith("/deal/"):
        address = visit.url.prefix + link
        if order.ask and chosen.house_rules:
            return _form(visit, order, doubts=["own_rules"], address=address)
        return visit.redirect(address)
    rules, seed = _linked_deal(link) if link else (chosen, _seed(order.seed))
    address = visit.url.deal(rules, seed)
    doubts: list[str] = []
    if order.ask and not set(chosen.house_rules) <= set(rules.house_rules):
        doubts.append("own_rules")
    if order.ask and order.level_or(visit.level_choice) is not LevelChoice.ANY:
        verdict = _verdict(visit, rules, seed)
        doubts += [] if verdict is Verdict.WINNABLE else [verdict]
    return (
        _form(visit, order, doubts=doubts, address=address) if doubts else visit.redirect(address)
    )


def _seed(text: str) -> str:
    if "://" in text:
        raise Unreadable("That link does not lead to a deal, a game or a daily deal.")
    return read_seed(text)


def _linked_deal(link: str) -> tuple[Rules, str]:
    parts = urlsplit(link)
    game, _, seed = unquote(parts.path).removeprefix("/deal/").partition("/")
    return read_rules(game, parse_qs(parts.query).get("rules", ())), read_seed(seed)


def _verdict(visit: Visit, rules: Rules, seed: str) -> Verdict:
    with visit.db.read() as tx:
        if deals.winning_line(tx, rules, seed):
            return Verdict.WINNABLE
    return (
        visit.asker.run(Solve(deal(rules, seed), _SECONDS_TO_CHECK_A_SEED)) or UNDECIDED
    ).verdict


def _form(
    visit: Visit,
    choices: Choices,
    status: int = 200,
    *,
    refusal: Refusal | None = None,
    doubts: Sequence[str] = (),
    address: str = "",
) -> Response:
    """With `doubts`, it says which choices the deal at `address` would not honour."""
    return visit.page(
        "deals/new.html",
        status,
        choices=choices,
        rules=choices.chosen,
        chosen_level=choices.level_or(visit.level_choice),
        refusal=refusal,
        doubts=doubts,
        address=address,
    )
