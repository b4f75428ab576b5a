"""Finds which levels each rule set can offer, and writes app/solver/rating/bands.json.

A level is offered if its deals can be found while a player waits. Easy is the best band of which
that is true. Work is counted in simple players' games and not in time, so the file comes out the
same on any machine.
"""

from collections.abc import Iterator
from itertools import count

from app.engine.catalogue import every_rule_set
from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.fair import play_fairly
from app.solver.rating.levels import BANDS_FILE, Band, Level, is_in_band, survey_key
from app.solver.rating.panel import GAMES, SimpleGame, panel_games
from tools.per_game import write_for_games

CANDIDATES = {
    Level.EASY: [Band(fewest, GAMES) for fewest in (27, 24, 21, 18)],
    Level.MEDIUM: [Band(6, 11)],
    Level.HARD: [Band(0, 1)],
}
# With the dealing, this many take about a second.
GAMES_A_DEAL = 8000
GAMES_FOR_A_FAIR_ONE = 100
DEALS = 8
# A band is given up once it has used the games of this many more deals than it has found.
DEALS_BEHIND = 3


def is_found_in_time(rules: Rules, band: Band) -> bool:
    games = found = 0

    def counted(opening: Position) -> Iterator[SimpleGame]:
        nonlocal games
        for game in panel_games(opening):
            games += 1
            yield game

    for number in count():
        if found == DEALS or games > min(found + DEALS_BEHIND, DEALS) * GAMES_A_DEAL:
            break
        if is_in_band(band, counted(opening := deal(rules, f"survey-{number}"))):
            games += GAMES_FOR_A_FAIR_ONE
            found += play_fairly(opening).is_won
    return found == DEALS


def bands_for(rules: Rules) -> dict[Level, Band]:
    best = {
        level: next((band for band in bands if is_found_in_time(rules, band)), None)
        for level, bands in CANDIDATES.items()
    }
    return {level: band for level, band in best.items() if band}


def survey(game: str) -> dict[str, dict[Level, Band]]:
    return {survey_key(rules): bands_for(rules) for rules in every_rule_set() if rules.name == game}


if __name__ == "__main__":
    write_for_games(BANDS_FILE, survey, __doc__)
