"""How often a second player wins each level, what a deal costs, and what Finish and taps save.

The player is `casual_player`, which shares no code with the rater.
"""

from collections.abc import Sequence
from itertools import count
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Annotated, NamedTuple

import typer

from app.deals import deals
from app.engine.actions import DRAW, Move
from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from app.engine.game import Game, act
from app.engine.piles import Area
from app.engine.position import Position
from app.engine.rules import Rules
from app.engine.safety import next_to_collect
from app.engine.view import View
from app.solver.rating.levels import Level
from app.solver.tasks import Sift
from benchmarks import casual_player

Turn = tuple[Game, View, Move]


class Win(NamedTuple):
    saved_by_finish: int
    taps: int


def count_taps(turns: Sequence[Turn]) -> int:
    """With safe cards going home by themselves."""
    taps, collected = 0, set()
    for game, seen, move in turns:
        if seen.can_finish:
            return taps + 1
        if safe := next_to_collect(game.position):
            collected.add(game.position[safe.source][-1])
        if move == DRAW:
            taps += 1
        elif move.target.area is not Area.FOUNDATIONS or (
            game.position[move.source][-1] not in collected
        ):
            taps += 1 if is_obvious(game, seen, move) else 2
    return taps


def is_obvious(game: Game, seen: View, move: Move) -> bool:
    """One space is as good as another."""

    def outcome(of: Move) -> object:
        is_home = of.target.area is Area.FOUNDATIONS
        return of.source, of.size, is_home or game.position[of.target]

    return outcome(move) in map(outcome, seen.obvious)


def try_to_win(opening: Position, chance: Random) -> Win | None:
    turns = list(casual_player.turns(opening, chance))
    if not turns or not act(turns[-1][0], turns[-1][2]).position.is_won:
        return None
    finish_at = next(number for number, (_, seen, _) in enumerate(turns) if seen.can_finish)
    return Win(len(turns) - finish_at, count_taps(turns))


def measure(rules: Rules, level: Level, number: int, plays: int) -> list[Win]:
    seeds = (f"bench-{level}-{n}" for n in count())
    costs: list[float] = []
    wins: list[Win] = []
    for _ in range(number):
        started = process_time()
        found = deals.find(Sift.run, deals.DealKind(rules, level), lambda: next(seeds))
        costs.append(process_time() - started)
        if not found:
            raise SystemExit(f"No {level} deal of {rules.name} was found.")
        opening = deal(rules, found.seed)
        results = (try_to_win(opening, Random(f"{found.seed} {n}")) for n in range(plays))
        wins += filter(None, results)
    print(
        f"{rules.name} {level}: won {len(wins) / number / plays:.1%};"
        f" a deal took {median(costs):.2f} s of CPU, and 99% of them"
        f" {quantiles(costs, n=100, method='inclusive')[-1]:.2f} s or less",
        flush=True,
    )
    return wins


def main(
    deals_a_level: Annotated[int, typer.Option(min=2)] = 100,
    plays: Annotated[int, typer.Option(min=1)] = 20,
) -> None:
    for rules in MAIN_GAMES:
        wins = [win for level in Level for win in measure(rules, level, deals_a_level, plays)]
        saved, taps = map(median, zip(*wins, strict=True))
        print(f"  medians of {len(wins)} wins: Finish saves {saved} moves; {taps} taps")


if __name__ == "__main__":
    typer.run(main)
