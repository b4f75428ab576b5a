"""What the guide charges for each feature of a state or a hop. Lower is better.

The numbers are in weights.json, which `tools/fit_weights.py` writes.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.engine.rules import Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    # For each of these in the state.
    reserve_card: float
    talon_card: float
    card_home: float
    lowest_foundation: float
    space: float
    # For each doubling of the number of hops to choose from.
    choices: float
    # For the kind of hop. One from the tableau to a foundation costs nothing.
    talon_to_foundation: float
    talon_to_foothold: float
    talon_to_tableau: float
    from_reserve: float
    whole_pile: float
    tail: float
    into_space: float
    # For a talon card: each place further along, each draw, and if a hop ago it was on offer.
    talon_place: float
    draw: float
    passed_over: float
    # For each doubling of the times that the search has met the same thing.
    same_hop: float
    same_foundations: float
    same_exposed_cards: float
    # Only where passes are limited.
    redeal: float
    waste_card: float
    last_waste_card: float
    waste_blocker: float


@cache
def fitted_sets() -> dict[str, Weights]:
    sets = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {name: Weights(**fitted["weights"]) for name, fitted in sets.items()}


def set_for(rules: Rules) -> str:
    """The game's own set if one has been fitted, or else the one for games that play like it."""
    if rules.name in fitted_sets():
        return rules.name
    if rules.redeals is not None:
        return "few-passes" if rules.redeals else "one-pass"
    if rules.carry_over:
        return "carry-over"
    return "refilled-spaces" if rules.refills else "free-spaces"
