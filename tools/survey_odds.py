"""Finds how often each game can be won, and writes app/solver/rating/odds.json.

The solver sees every card. Each simulated player, who does not, plays each deal once.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, median

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Analysis, Verdict
from app.solver.rating.odds import ODDS_FILE, Odds
from app.solver.rating.panel import STYLES, panel_games
from app.solver.solve import solve

QUICK, FULL = 0.25, 2.0
Z = NormalDist().inv_cdf(0.975)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    centre = count + Z**2 / 2
    spread = Z * sqrt(count * (total - count) / total + Z**2 / 4)
    return (centre - spread) / (total + Z**2), (centre + spread) / (total + Z**2)


def quick_and_full(position: Position) -> tuple[Analysis, Analysis]:
    quick = solve(position, QUICK)
    return quick, solve(position, FULL) if quick.verdict is Verdict.UNKNOWN else quick


def survey(rules: Rules, deals: int) -> tuple[Odds, float]:
    """With the share of the deals that were decided quickly."""
    openings = [deal(rules, f"odds-{number}") for number in range(1, deals + 1)]
    quick, full = zip(*map(quick_and_full, openings), strict=True)
    verdicts = Counter(analysis.verdict for analysis in full)
    played = (game for opening in openings for game in islice(panel_games(opening), len(STYLES)))
    odds = Odds(
        winnable=verdicts[Verdict.WINNABLE],
        lost=verdicts[Verdict.LOST],
        deals=deals,
        simple_wins=round(fmean(game.is_won for game in played), 3),
        moves=round(median([len(analysis.line) for analysis in full if analysis.line] or [0])),
    )
    return odds, fmean(analysis.verdict is not Verdict.UNKNOWN for analysis in quick)


def table_row(game: str, odds: Odds, decided_quickly: float) -> str:
    winnable, lost, deals, simple_wins, moves = odds
    # The undecided deals may go either way, so each end of the interval assumes its worst.
    low, high = wilson_interval(winnable, deals)[0], wilson_interval(deals - lost, deals)[1]
    return (
        f"| `{game}` | {decided_quickly:.1%} | {(winnable + lost) / deals:.1%}"
        f" | {winnable / deals:.1%} | {lost / deals:.1%} | {low:.0%} to {high:.0%}"
        f" | {simple_wins:.1%} | {moves} |"
    )


def main(games: list[str], deals: int, file: Path = ODDS_FILE) -> None:
    print("| Game | Decided in 250 ms | In 2 s | Winnable | Lost | Interval | Simple | Moves |")
    for game in games:
        odds, decided_quickly = survey(GAMES[game], deals)
        print(table_row(game, odds, decided_quickly), flush=True)
        surveyed = json.loads(file.read_text(encoding="utf-8")) | {game: odds._asdict()}
        file.write_text(json.dumps(surveyed, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.survey_odds", description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES, help="default: every game")
    parser.add_argument("--deals", type=int, default=300)
    options = parser.parse_args()
    main(options.game or list(GAMES), options.deals)
