"""Each game's weights: those that guide the search, and those by which the fair player judges.

They are in weights.json, which `tools/fit_weights.py` writes.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.engine.catalogue import GAMES
from app.engine.rules import Rules
from app.solver.kernel.binding import Weights

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Fitted(NamedTuple):
    guide: Weights
    promise: Weights


@cache
def weights_for(rules: Rules) -> Fitted:
    """A game that has none yet borrows those of the game that differs from it least."""
    sets = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

    def likeness(name: str) -> tuple[bool, bool, int]:
        ours, theirs = vars(rules), vars(GAMES[name])
        shared = sum(ours[policy] == theirs[policy] for policy in Rules.__dataclass_fields__)
        return name == rules.name, rules.redeals == GAMES[name].redeals, shared

    return Fitted(**sets[max(sets.keys() & GAMES, key=lambda name: (likeness(name), name))])
