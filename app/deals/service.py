"""Dealing for a visitor."""

from typing import Literal, NamedTuple

from app.deals import deals
from app.engine.rules import Rules
from app.people.visitor import Visitor
from app.solver.asking import Asker
from app.solver.rating.levels import Level

# Kept back from the search for a level, to find a deal that can at least be won.
_SECONDS_FOR_ANY_WINNABLE_DEAL = 1.0

# What was not found in time. A fragment, so that it is no part of a link that gets shared.
Shortfall = Literal["", "#unrated", "#unproven"]


class FreshDeal(NamedTuple):
    seed: str
    shortfall: Shortfall = ""


def fresh_deal(
    visitor: Visitor, asker: Asker, rules: Rules, *, winnable: bool, level: Level | None = None
) -> FreshDeal:
    """Found while the player waits. Failing a level it has none, and at worst it is any shuffle."""
    if not winnable:
        return FreshDeal(deals.random_seed())
    proven = None
    if level:
        hurried = asker.at_most((asker.patience() or 0) - _SECONDS_FOR_ANY_WINNABLE_DEAL)
        proven = deals.find(hurried.in_turns(), deals.Kind(rules, level))
    if not (proven := proven or deals.find(asker.in_turns(), deals.Kind(rules))):
        return FreshDeal(deals.random_seed(), "#unproven")
    with visitor.db.write() as tx:
        deals.keep(tx, proven, dealt_at=visitor.now)
    return FreshDeal(proven.seed, "" if proven.level is level else "#unrated")
