"""Fits the solver's weights, and writes them to app/solver/search/weights.json.

Each trial changes a few weights at random. The change is kept if it makes the search shorter on
one set of deals, and clearly shorter on a second set too. Searches are measured in states, not in
time, so the same command on the same file gives the same weights on any machine.
"""

import json
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields, replace
from itertools import count, cycle, islice
from math import inf, log2, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from app.engine.catalogue import GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.rules import Rules
from app.solver.budget import Budget, OutOfBudget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.search.state import State
from app.solver.search.sweep import Search
from app.solver.search.weights import WEIGHTS_FILE, Weights, fitted_sets, set_for
from app.solver.solve import starts_of

NO_WEIGHTS = Weights(**{field.name: 0 for field in fields(Weights)})
# These price only what is the same for every hop where passes are unlimited.
FOR_LIMITED_PASSES = {"redeal", "waste_card", "last_waste_card", "waste_blocker"}
WEIGHTS_IN_A_CHANGE = 3
# A trial that is behind after each this many deals is given up.
DEALS_BETWEEN_LOOKS = 16


class Deal(NamedTuple):
    rules: Rules
    starts: list[State]


def deals_for(rule_sets: list[Rules], prefix: str) -> Iterator[Deal]:
    """Seeds begin with `fit-`, which no test or benchmark uses."""
    for number, rules in zip(count(1), cycle(rule_sets)):
        hopper, starts = Hopper(rules), starts_of(deal(rules, f"fit-{prefix}-{number}"))
        if hopeful := [s for s in starts if not reserve_is_trapped(hopper, s, Budget(inf))]:
            yield Deal(rules, hopeful)


def cost(weights: Weights, dealt: Deal, most_states: int) -> float:
    """The doublings of the states that a verdict takes.

    An undecided deal costs a doubling more than the limit, and up to four more the fewer cards
    came home. That gives a fit a direction even while it wins nothing.
    """
    hopper = Hopper(dealt.rules)
    budget = Budget(inf, most_states=most_states)
    search = Search(hopper, Guide(dealt.rules, hopper, weights), budget)
    with suppress(OutOfBudget):
        search.find_win(dealt.starts)
        return log2(search.states)
    return log2(most_states) + 1 + 4 * (1 - search.best_score() / dealt.rules.winning_score)


def costs_if_better(
    weights: Weights, deals: list[Deal], to_beat: list[float], most_states: int, errors: float
) -> list[float] | None:
    """None unless the mean gain is more than that many standard errors."""
    costs, gains = [], []
    for dealt, before in zip(deals, to_beat, strict=True):
        costs.append(cost(weights, dealt, most_states))
        gains.append(before - costs[-1])
        if len(gains) % DEALS_BETWEEN_LOOKS == 0 and sum(gains) < 0:
            return None
    return costs if fmean(gains) > errors * stdev(gains) / sqrt(len(gains)) else None


def changed(weights: Weights, names: list[str], random: Random) -> Weights:
    values = {name: getattr(weights, name) for name in random.sample(names, WEIGHTS_IN_A_CHANGE)}
    return replace(
        weights,
        **{name: round(random.gauss(old, 0.6 + abs(old) / 3), 2) for name, old in values.items()},
    )


def fit(weights: Weights, rule_sets: list[Rules], options: Namespace) -> Weights:
    random, limit = Random(options.seed), options.states
    limited = any(rules.redeals is not None for rules in rule_sets)
    names = [name for name in asdict(weights) if limited or name not in FOR_LIMITED_PASSES]
    deals = deals_for(rule_sets, str(options.seed))
    first, second = list(islice(deals, options.deals)), list(islice(deals, 2 * options.deals))
    on_first, on_second = ([cost(weights, d, limit) for d in part] for part in (first, second))
    print(f"  start: cost {fmean(on_first):.2f} and {fmean(on_second):.2f}", flush=True)
    for trial in range(1, options.trials + 1):
        rival = changed(weights, names, random)
        if (better := costs_if_better(rival, first, on_first, limit, errors=0)) and (
            confirmed := costs_if_better(rival, second, on_second, limit, errors=1)
        ):
            weights, on_first, on_second = rival, better, confirmed
            print(
                f"  trial {trial}: cost {fmean(better):.2f} and {fmean(confirmed):.2f}", flush=True
            )
    return weights


def save(file: Path, name: str, weights: Weights, command: str, afresh: bool) -> None:
    """A set lists the commands that shaped it, oldest first."""
    sets = json.loads(file.read_text(encoding="utf-8"))
    earlier = [] if afresh else sets.get(name, {}).get("commands", [])
    sets[name] = {"commands": [*earlier, command], "weights": asdict(weights)}
    file.write_text(json.dumps(sets, indent=2) + "\n", encoding="utf-8")


def read_options(words: list[str]) -> Namespace:
    parser = ArgumentParser(prog="python -m tools.fit_weights", description=__doc__)
    parser.add_argument("sets", nargs="*", help="sets, or games to get their own; default: all")
    parser.add_argument("--from-nothing", action="store_true", help="start with every weight 0")
    parser.add_argument("--seed", type=int, default=1, help="picks the deals and the changes")
    parser.add_argument("--trials", type=int, default=200, help="changes to try for each set")
    parser.add_argument("--deals", type=int, default=100, help="the second set has twice as many")
    parser.add_argument("--states", type=int, default=3000, help="the limit of one search")
    options = parser.parse_args(words)
    known = dict.fromkeys([*fitted_sets(), *GAMES])
    if unknown := [name for name in options.sets if name not in known]:
        parser.error(f"{unknown[0]} is none of {', '.join(known)}")
    if options.deals < 2 or options.states < 1:
        parser.error("--deals must be at least 2, and --states at least 1")
    return options


def main(words: list[str], file: Path = WEIGHTS_FILE) -> None:
    options = read_options(words)
    command = shlex.join(["python", "-m", "tools.fit_weights", *words])
    for name in options.sets or fitted_sets():
        rule_sets = [rules for rules in every_rule_set() if name in (rules.name, set_for(rules))]
        print(name if rule_sets else f"{name}: no game uses it", flush=True)
        if rule_sets:
            start = NO_WEIGHTS if options.from_nothing else fitted_sets()[set_for(rule_sets[0])]
            save(file, name, fit(start, rule_sets, options), command, options.from_nothing)


if __name__ == "__main__":
    main(sys.argv[1:])
