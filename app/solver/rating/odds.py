"""How often each game can be won, and how long a win takes."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.engine.rules import Rules

# Written by tools/survey_odds.py.
ODDS_FILE = Path(__file__).with_name("odds.json")


class WinRates(NamedTuple):
    # How many deals were proven to be each, of those that were tried.
    winnable: int
    lost: int
    deals: int
    # The share of those deals that the simple players won.
    simple_wins: float
    # The median length of the solver's wins.
    moves: int
    # The share that the fair player won.
    fair_wins: float = 0


def odds_of(rules: Rules) -> WinRates:
    """Measured without house rules. A game that has not been surveyed has no deals."""
    return _surveyed().get(rules.name, WinRates(0, 0, 0, 0, 0))


@cache
def _surveyed() -> dict[str, WinRates]:
    surveyed = json.loads(ODDS_FILE.read_text(encoding="utf-8"))
    return {game: WinRates(**odds) for game, odds in surveyed.items()}
