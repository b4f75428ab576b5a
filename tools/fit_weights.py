"""Fits a game's weights, and writes them to app/solver/search/weights.json.

Each trial solves a new deal twice, with every weight nudged at random and with the opposite nudges.
The weights then move a little towards the side that did better. The result is kept only if it beats
the old weights on other deals. Searches are measured in states, not in time, so the same command on
the same file gives the same weights on any machine.
"""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import accumulate, count, islice
from math import inf, log2, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.rules import Rules
from app.solver.budget import Budget, OutOfBudget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.search.state import State
from app.solver.search.sweep import Search
from app.solver.search.weights import WEIGHTS_FILE, Weights, weights_for
from app.solver.solve import starts_of

# A feature that varies widely gets a small nudge, so that each has about as much effect.
USUAL_NUDGE = 1.2
NUDGES = {"talon_place": 0.1, "draw": 0.3, "redeal": 9.0} | dict.fromkeys(
    ["talon_card", "card_home", "waste_card", "last_waste_card", "ahead"], 0.6
)
# The share of a nudge that is kept, for each doubling that it gained.
RATE = 0.02
# A line of twice the moves is as bad as a search of twice the states.
MOVES_THAT_COST_NOTHING = 512

Starts = list[State]


def deals_for(rules: Rules, prefix: str) -> Iterator[Starts]:
    """Seeds begin with `fit-`, which no test or benchmark uses."""
    hopper = Hopper(rules)
    for number in count(1):
        starts = list(starts_of(deal(rules, f"fit-{prefix}-{number}")))
        if not all(reserve_is_trapped(hopper, start, Budget(inf), 100) for start in starts):
            yield starts


def cost(weights: Weights, rules: Rules, starts: Starts, most_states: int) -> float:
    """The doublings of the states that a verdict takes, and of the moves in a win.

    An undecided deal costs a doubling more than the limit, and more again the less far it got.
    That gives a fit a direction even while it wins nothing.
    """
    hopper = Hopper(rules)
    search = Search(hopper, Guide(hopper, weights), starts)
    with suppress(OutOfBudget):
        if not (win := search.find_win(Budget(inf, most_states=most_states))):
            return log2(search.states)
        states = accumulate(win.hops, hopper.after, initial=win.start)
        moves = sum(map(hopper.moves_in, states, win.hops))
        return log2(search.states) + log2(moves / MOVES_THAT_COST_NOTHING)
    home, in_reserve = search.furthest()
    dealt_to_reserve = rules.reserve_count * rules.reserve_size
    to_go = 1 - home / rules.winning_score + in_reserve / dealt_to_reserve
    return log2(most_states) + 1 + 3 * to_go


def fit(weights: Weights, rules: Rules, options: Namespace) -> Weights:
    random, values = Random(options.seed), asdict(weights)

    def nudged(nudges: dict[str, float], share: float) -> dict[str, float]:
        return {name: value + share * nudges[name] for name, value in values.items()}

    for starts in islice(deals_for(rules, str(options.seed)), options.trials):
        nudges = {name: random.choice((-1, 1)) * NUDGES.get(name, USUAL_NUDGE) for name in values}
        along, against = (
            cost(Weights(**nudged(nudges, side)), rules, starts, options.states) for side in (1, -1)
        )
        values = nudged(nudges, RATE * (against - along))
    return Weights(**{name: round(value, 2) for name, value in values.items()})


def is_better(new: Weights, old: Weights, rules: Rules, options: Namespace) -> bool:
    """By more than a standard error, since a small gain is as often luck."""
    gains = [
        cost(old, rules, starts, options.states) - cost(new, rules, starts, options.states)
        for starts in islice(deals_for(rules, f"check-{options.seed}"), options.deals)
    ]
    gain, error = fmean(gains), stdev(gains) / sqrt(len(gains))
    print(f"{rules.name}: gained {gain:.2f} ± {error:.2f} doublings", flush=True)
    return gain > error


def save(file: Path, name: str, weights: Weights, command: str, afresh: bool) -> None:
    """A set lists the commands that shaped it, oldest first."""
    sets = json.loads(file.read_text(encoding="utf-8"))
    earlier = [] if afresh else sets.get(name, {}).get("commands", [])
    sets[name] = {"commands": [*earlier, command], "weights": asdict(weights)}
    file.write_text(json.dumps(sets, indent=2) + "\n", encoding="utf-8")


def read_options(words: list[str]) -> Namespace:
    parser = ArgumentParser(prog="python -m tools.fit_weights", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--from-nothing", action="store_true", help="start with every weight 0")
    parser.add_argument("--seed", type=int, default=1, help="picks the deals and the nudges")
    parser.add_argument("--trials", type=int, default=2000, help="deals to learn from")
    parser.add_argument("--deals", type=int, default=300, help="deals to check the result on")
    parser.add_argument("--states", type=int, default=3000, help="the limit of one search")
    options = parser.parse_args(words)
    if options.deals < 2 or options.states < 1:
        parser.error("--deals must be at least 2, and --states at least 1")
    return options


def main(words: list[str], file: Path = WEIGHTS_FILE) -> None:
    options = read_options(words)
    rules = GAMES[options.game]
    old = Weights() if options.from_nothing else weights_for(rules)
    if is_better(new := fit(old, rules, options), old, rules, options):
        command = shlex.join(["python", "-m", "tools.fit_weights", *words])
        save(file, rules.name, new, command, options.from_nothing)


if __name__ == "__main__":
    main(sys.argv[1:])
