"""A deal's level, from how often the simple players win it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.engine.errors import Unreadable, quoted
from app.engine.position import Position
from app.engine.rules import Rules
from app.engine.typed import tidy
from app.solver.analysis import Line
from app.solver.rating.panel import GAMES, SimpleGame, panel_games

# Written by tools/survey_levels.py.
BANDS_FILE = Path(__file__).with_name("bands.json")


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Band(NamedTuple):
    """The wins of the deals that are dealt as one level. Gaps between bands keep levels apart."""

    fewest: int
    most: int


@dataclass(frozen=True)
class Rating:
    # Of `GAMES` games.
    wins: int
    # The shortest of those wins; empty if there was none.
    line: Line


_HARD_UP_TO = 2
_USUAL_EASY = Band(GAMES // 2, GAMES)


def bands_of(rules: Rules) -> dict[Level, Band]:
    """The levels on offer, easiest first: those whose deals can be found in time."""
    return _surveyed().get(survey_key(rules), {})


def read_level(rules: Rules, text: str) -> Level:
    if tidy(text) not in bands_of(rules):
        raise Unreadable(
            "%(game)s has no level %(text)s. It has: %(known)s.",
            game=rules.title,
            text=quoted(text),
            known=", ".join(bands_of(rules)) or "–",
        )
    return Level(tidy(text))


def rate(opening: Position) -> Rating:
    """The same on every machine."""
    lines = [game.line for game in panel_games(opening) if game.is_won]
    return Rating(len(lines), min(lines, key=len, default=()))


def level_of(rules: Rules, rating: Rating) -> Level:
    """For any deal that can be won, even one that lies between the bands."""
    if rating.wins >= bands_of(rules).get(Level.EASY, _USUAL_EASY).fewest:
        return Level.EASY
    return Level.MEDIUM if rating.wins > _HARD_UP_TO else Level.HARD


def is_in_band(band: Band, games: Iterable[SimpleGame]) -> bool:
    """Gives up once the games so far make the band unlikely: another deal costs nothing."""
    wins = 0
    for played, game in enumerate(games, start=1):
        wins += game.is_won
        if wins > band.most or not _is_likely(band, wins, played):
            return False
    return wins >= band.fewest


def survey_key(rules: Rules) -> str:
    return " ".join([rules.name, *rules.house_rules])


def _is_likely(band: Band, wins: int, games: int) -> bool:
    """Whether the wins are within about a standard deviation of some rate in the band."""
    # In whole numbers, so that the survey of levels comes out the same on every machine.
    nearest = min(max(wins * GAMES, band.fewest * games), band.most * games)
    variance = nearest * (games * GAMES - nearest)
    return 2 * games * (wins * GAMES - nearest) ** 2 <= 3 * variance


@cache
def _surveyed() -> dict[str, dict[Level, Band]]:
    return {
        key: {Level(level): Band(*band) for level, band in bands.items()}
        for rule_sets in json.loads(BANDS_FILE.read_text(encoding="utf-8")).values()
        for key, bands in rule_sets.items()
    }
