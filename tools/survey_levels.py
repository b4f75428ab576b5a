"""Finds which levels each rule set can offer, and writes app/solver/rating/bands.json.

A level is offered if its deals can be found in about a second and a half. Easy is the best band
of which that is true. Work is counted in simulated moves and searched states, not in time, so the
result is the same on any machine.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count
from math import inf
from pathlib import Path

from app.engine.catalogue import GAMES as CATALOGUE
from app.engine.catalogue import every_rule_set
from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Verdict
from app.solver.rating.levels import BANDS_FILE, Band, Level, rating_within, survey_key
from app.solver.rating.panel import GAMES, panel_games
from app.solver.rating.player import Outcome
from app.solver.solve import solve

CANDIDATES = {
    Level.EASY: [Band(fewest, GAMES) for fewest in (27, 24, 21, 18)],
    Level.MEDIUM: [Band(6, 11)],
    Level.HARD: [Band(0, 1)],
}
MOVES_A_DEAL = 75_000
# A search with this much in memory has taken about as long as this many simulated moves.
SEARCH_SIZE, MOVES_A_SEARCH = 30_000, 12_000
DEALS = 12
# A band is given up once it has used the moves of this many more deals than it has found.
DEALS_BEHIND = 4


def is_found_in_time(rules: Rules, band: Band) -> bool:
    moves = found = 0

    def counted(opening: Position) -> Iterator[Outcome]:
        nonlocal moves
        for game in panel_games(opening):
            moves += len(game.line)
            yield game

    for number in count():
        if found == DEALS or moves > min(found + DEALS_BEHIND, DEALS) * MOVES_A_DEAL:
            break
        opening = deal(rules, f"survey-{number}")
        if (rating := rating_within(band, counted(opening))) and not rating.wins:
            moves += MOVES_A_SEARCH
            found += solve(opening, inf, SEARCH_SIZE).verdict is Verdict.WINNABLE
        elif rating:
            found += 1
    return found == DEALS


def survey(rules: Rules) -> dict[Level, dict[str, int]]:
    offered = {}
    for level, bands in CANDIDATES.items():
        if band := next((band for band in bands if is_found_in_time(rules, band)), None):
            offered[level] = band._asdict()
    return offered


def main(games: list[str], file: Path = BANDS_FILE) -> None:
    surveyed = json.loads(file.read_text(encoding="utf-8"))
    for rules in every_rule_set():
        if rules.name in games:
            surveyed[survey_key(rules)] = offered = survey(rules)
            print(survey_key(rules), json.dumps(offered), flush=True)
            file.write_text(json.dumps(surveyed, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.survey_levels", description=__doc__)
    parser.add_argument("--game", action="append", choices=CATALOGUE, help="default: every game")
    main(parser.parse_args().game or list(CATALOGUE))
