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
    reserve_card: float = 0
    talon_card: float = 0
    card_home: float = 0
    lowest_foundation: float = 0
    space: float = 0
    # A blocker lies above a card of its own suit that must go home first.
    pile_blocker: float = 0
    # For each doubling of the number of hops to choose from.
    choices: float = 0
    # For the kind of hop. One from a pile in sight to a foundation costs nothing.
    talon_to_foundation: float = 0
    talon_to_foothold: float = 0
    talon_to_tableau: float = 0
    from_reserve: float = 0
    whole_pile: float = 0
    tail: float = 0
    into_space: float = 0
    drawing: float = 0
    # For each rank by which a card that goes home is above the lowest foundation.
    ahead: float = 0
    # For a talon card: each place further along, each draw, if a hop ago it was on offer, and if
    # the card under it can go home.
    talon_place: float = 0
    draw: float = 0
    passed_over: float = 0
    uncovers_wanted: float = 0
    # For each doubling of the times that the search has met the same thing.
    same_hop: float = 0
    same_foundations: float = 0
    same_exposed_cards: float = 0
    same_talon: float = 0
    # Only where passes are limited.
    redeal: float = 0
    waste_card: float = 0
    last_waste_card: float = 0
    low_waste_card: float = 0
    waste_blocker: float = 0


@cache
def fitted_sets() -> dict[str, Weights]:
    sets = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {name: Weights(**fitted["weights"]) for name, fitted in sets.items()}


def weights_for(rules: Rules) -> Weights:
    """The game's own set. A game that has none borrows that of one with a like stock."""
    if own := fitted_sets().get(rules.name):
        return own
    if rules.redeals is None:
        return fitted_sets()["canfield"]
    return fitted_sets()["rainfall" if rules.redeals else "rainbow"]
