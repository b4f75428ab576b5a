"""How often each game can be won, and how long a win takes."""

import json
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.engine.rules import Rules

# Written by tools/survey_odds.py.
ODDS_FILE = Path(__file__).with_name("odds.json")


class Trait(StrEnum):
    EASY = "easy"
    HARD = "hard"
    LUCK = "luck"
    SKILL = "skill"
    SHORT = "short"
    LONG = "long"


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

    @property
    def traits(self) -> list[Trait]:
        """What helps a player to choose a game. One between easy and hard is called neither."""
        if not self.deals:
            return []
        ease = [Trait.EASY] * (self.simple_wins >= 0.45) + [Trait.HARD] * (self.fair_wins < 0.42)
        losses_saved = (self.fair_wins - self.simple_wins) / (1 - self.simple_wins)
        return [
            *ease,
            Trait.SKILL if losses_saved >= 0.5 else Trait.LUCK,
            Trait.LONG if self.moves >= 200 else Trait.SHORT,
        ]


def odds_of(rules: Rules) -> WinRates:
    """Measured without house rules. A game that has not been surveyed has no deals."""
    return _surveyed().get(rules.name, WinRates(0, 0, 0, 0, 0))


@cache
def _surveyed() -> dict[str, WinRates]:
    surveyed = json.loads(ODDS_FILE.read_text(encoding="utf-8"))
    return {game: WinRates(**odds) for game, odds in surveyed.items()}
