"""Finds how often each game can be won, and writes app/solver/rating/odds.json.

The solver sees every card. The fair player and each simple player, who do not, play each deal once.
Searches are limited by states and not by time, so the file comes out the same on any machine.
"""

from collections import Counter
from itertools import islice
from statistics import median_low

from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.solver.analysis import Verdict
from app.solver.fair import play_fairly
from app.solver.rating.odds import ODDS_FILE, WinRates
from app.solver.rating.panel import STYLES, panel_games
from app.solver.solve import solve
from tools.per_game import write_for_games

DEALS, DEALS_OF_A_MAIN_GAME = 200, 1000
STATES = 400_000


def survey(game: str, deals: int = 0) -> dict[str, float]:
    rules = GAMES[game]
    deals = deals or (DEALS_OF_A_MAIN_GAME if rules in MAIN_GAMES else DEALS)
    verdicts: Counter[Verdict] = Counter()
    lengths, simple_wins, fair_wins = [], 0, 0
    for number in range(1, deals + 1):
        opening = deal(rules, f"odds-{number}")
        analysis, is_won = solve(opening, most_states=STATES), play_fairly(opening).is_won
        verdicts[Verdict.WINNABLE if is_won else analysis.verdict] += 1
        lengths += [len(analysis.line)] if analysis.line else []
        fair_wins += is_won
        simple_wins += sum(one.is_won for one in islice(panel_games(opening), len(STYLES)))
    return WinRates(
        winnable=verdicts[Verdict.WINNABLE],
        lost=verdicts[Verdict.LOST],
        deals=deals,
        simple_wins=round(simple_wins / (deals * len(STYLES)), 3),
        moves=median_low(lengths or [0]),
        fair_wins=round(fair_wins / deals, 3),
    )._asdict()


if __name__ == "__main__":
    write_for_games(ODDS_FILE, survey, __doc__)
