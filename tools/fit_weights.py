"""Fits each game's weights from nothing, and writes app/solver/weights.json.

Each trial plays a new deal twice, with every weight nudged at random and with the opposite nudges.
The weights then move a little towards the side that did better. Work is counted in states and not
in time, and all sums are of whole numbers, so the file comes out the same on any machine.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.rules import Rules
from app.solver.kernel import binding
from app.solver.kernel.binding import Layout, Outcome, Progress, Search, Weights
from app.solver.solve import MOST_BYTES
from app.solver.weights import WEIGHTS_FILE
from tools.per_game import write_for_games


class Round(NamedTuple):
    trials: int
    # The limit of one search.
    states: int
    # The share of a nudge that is kept for each doubling that it gains, in thousandths, at first.
    rate: int


# Short searches find the way, and longer ones learn what matters in a hard deal.
GUIDE_ROUNDS = (Round(3000, 800, 25), Round(3000, 4000, 10))
PROMISE_ROUNDS = (Round(4000, 300, 8), Round(5000, 600, 4))
# The main games get so many times the trials, and the slow games with two decks a share.
MAIN_EFFORT, TWO_DECK_SHARE = 4, 3
BEAM_WIDTH = 4


def _each(nudge: int, features: str) -> dict[str, int]:
    return dict.fromkeys(features.split(), nudge)


# A feature that varies widely gets a small nudge, so that each has about as much effect.
GUIDE_NUDGES = (
    dict.fromkeys(binding.GUIDE_FEATURES, 120)
    | _each(60, "talon_card card_home waste_card last_waste_card ahead")
    | _each(30, "draw height_in_space")
    | {"talon_place": 10, "redeal": 900}
)
PROMISE_NUDGES = (
    dict.fromkeys(binding.PROMISE_FEATURES, 100)
    | _each(200, "reserve_card space first_space space_without_reserve")
    | _each(50, "card_home talon_card talon_plays_now talon_without_host within_reach_plays")
    | _each(50, "waste_card waste_blocker last_waste_card last_waste_blocker last_waste_plays")
    | _each(30, "within_reach talon_plays_later")
    | {name: 30 for name in binding.PROMISE_FEATURES if name.startswith("unknown")}
    | {name: 12 for name in binding.PROMISE_FEATURES if name.endswith(("height", "rises"))}
    | {"redeal": 600}
)
# Costs are in sixteenths of a doubling, and weights are kept in finer steps while they are fitted.
DOUBLING, FINE = 16, 1024
# A line of twice the moves is as bad as a search of twice the states.
MOVES_THAT_COST_NOTHING = 512

Cost = Callable[[Weights, Layout, int], int]


def doublings(number: int) -> int:
    """The logarithm, joined up with straight lines between the powers of two."""
    whole = number.bit_length() - 1
    return DOUBLING * (whole - 1) + (DOUBLING * number >> whole)


def still_to_go(rules: Rules, progress: Progress) -> int:
    """Up to two doublings. It gives a fit a direction even while it wins nothing."""
    away = DOUBLING * (rules.winning_score - progress.most_home) // rules.winning_score
    dealt = rules.reserve_count * rules.reserve_size
    return away + DOUBLING * progress.fewest_in_reserve // dealt


def cost_of_search(rules: Rules, guide: Weights, layout: Layout, states: int) -> int:
    """The doublings of the states that a verdict takes, and of the moves in a win."""
    with Search(guide, MOST_BYTES) as search:
        search.start(layout)
        progress = search.run(states)
        if line := search.win(shortened=False):
            excess = doublings(len(line)) - doublings(MOVES_THAT_COST_NOTHING)
            return doublings(progress.states) + excess
    if progress.outcome == Outcome.LOST:
        return doublings(progress.states)
    return doublings(states) + DOUBLING + 3 * still_to_go(rules, progress)


def cost_of_game(
    rules: Rules, guide: Weights, promise: Weights, layout: Layout, states: int
) -> int:
    """A win costs less the sooner the search finds it, once every card has been seen."""
    with Search(guide, MOST_BYTES) as search:
        unknown = search.start_after_rehearsal(layout, promise, BEAM_WIDTH)
        progress = search.run(0 if unknown else states)
    if progress.outcome == Outcome.WON:
        return doublings(progress.states) // 2
    is_lost = unknown or progress.outcome == Outcome.LOST
    return (8 if is_lost else 6) * DOUBLING + 2 * still_to_go(rules, progress)


def deals_for(rules: Rules, purpose: str) -> Iterator[Layout]:
    """Seeds begin with `fit-`, which no test or benchmark uses. A plain loss teaches nothing."""
    for number in count(1):
        layout = Layout(deal(rules, f"fit-{purpose}-{number}"))
        if not binding.is_reserve_trapped(layout, 100):
            yield layout


def fit(cost: Cost, nudges: Weights, deals: Iterator[Layout], rounds: Iterable[Round]) -> Weights:
    """The steps shrink to a quarter during each round."""
    random, fine = Random(1), dict.fromkeys(nudges, 0)
    limit = (binding.LARGEST_WEIGHT - max(nudges.values())) * FINE

    def nudged(by: Weights, side: int) -> Weights:
        return {name: fine[name] // FINE + side * by[name] for name in by}

    for trials, states, rate in rounds:
        for trial, layout in zip(range(trials), deals, strict=False):
            by = {name: size if random.getrandbits(1) else -size for name, size in nudges.items()}
            gain = cost(nudged(by, -1), layout, states) - cost(nudged(by, 1), layout, states)
            step = gain * rate * (4 * trials - 3 * trial) * FINE // (4 * trials * DOUBLING)
            for name in fine:
                fine[name] = min(max(fine[name] + (by[name] * step + 500) // 1000, -limit), limit)
    return nudged(nudges, 0)


def fitted(game: str) -> dict[str, Weights]:
    rules = GAMES[game]
    times = MAIN_EFFORT if rules in MAIN_GAMES else 1
    share = TWO_DECK_SHARE if rules.decks > 1 else 1

    def longer(rounds: Iterable[Round]) -> list[Round]:
        return [one._replace(trials=one.trials * times // share) for one in rounds]

    by_search = partial(cost_of_search, rules)
    guide = fit(by_search, GUIDE_NUDGES, deals_for(rules, "guide"), longer(GUIDE_ROUNDS))
    by_game = partial(cost_of_game, rules, guide)
    promise = fit(by_game, PROMISE_NUDGES, deals_for(rules, "promise"), longer(PROMISE_ROUNDS))
    return {"guide": guide, "promise": promise}


if __name__ == "__main__":
    write_for_games(WEIGHTS_FILE, fitted, __doc__)
