"""Dealing for a visitor."""

from typing import Literal, NamedTuple

from app.deals import deals
from app.deals.choices import LevelChoice
from app.deals.deals import Deal
from app.engine.deal import deal
from app.engine.rules import Rules
from app.people.limits import Limit
from app.people.visitor import Visitor
from app.solver.analysis import UNDECIDED, Verdict
from app.solver.asking import Asker
from app.solver.rating.levels import Level
from app.solver.tasks import Solve

# Kept back from the search for a level, to find a deal that can at least be won.
_SECONDS_FOR_ANY_WINNABLE_DEAL = 1.0
_SECONDS_TO_CHECK_A_SEED = 2.0

# What was not found in time. A fragment, so that it is no part of a link that gets shared.
Shortfall = Literal["", "#unrated", "#unproven"]


class FreshDeal(NamedTuple):
    seed: str
    shortfall: Shortfall = ""


def new_deal(visitor: Visitor, asker: Asker, rules: Rules, choice: LevelChoice) -> FreshDeal:
    visitor.spend(Limit.GAMES)
    winnable = choice is not LevelChoice.ANY
    return fresh_deal(visitor, asker, rules, winnable=winnable, level=choice.level_in(rules))


def verdict(visitor: Visitor, asker: Asker, typed: Deal) -> Verdict:
    with visitor.db.read() as tx:
        if deals.proof_of(tx, *typed):
            return Verdict.WINNABLE
    return (asker.run(Solve(deal(*typed), _SECONDS_TO_CHECK_A_SEED)) or UNDECIDED).verdict


def fresh_deal(
    visitor: Visitor, asker: Asker, rules: Rules, *, winnable: bool, level: Level | None = None
) -> FreshDeal:
    """Found while the player waits. Failing a level it has none, and at worst it is any shuffle."""
    if not winnable:
        return FreshDeal(deals.random_seed())
    proven = None
    if level:
        hurried = asker.at_most((asker.patience() or 0) - _SECONDS_FOR_ANY_WINNABLE_DEAL)
        proven = deals.find(hurried.in_turns(), deals.DealKind(rules, level))
    if not (proven := proven or deals.find(asker.in_turns(), deals.DealKind(rules))):
        return FreshDeal(deals.random_seed(), "#unproven")
    with visitor.db.write() as tx:
        deals.keep(tx, proven, dealt_at=visitor.now)
    return FreshDeal(proven.seed, "" if proven.level is level else "#unrated")
