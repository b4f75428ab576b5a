"""How often a review proves the losing move and names its cause, and what that costs.

The games are those that `casual_player` loses on deals that the site would offer as winnable.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import median
from time import process_time
from typing import Annotated, NamedTuple

import typer

from app.engine.actions import read_line, write_line
from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from app.engine.game import Game
from app.engine.moves import play_line
from app.engine.rules import Rules
from app.solver.analysis import Verdict
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import Cause
from app.solver.review.stages import Review
from app.solver.solve import glance, solve
from benchmarks import casual_player


class Proved(NamedTuple):
    seconds_to_move: float
    seconds_to_cause: float
    cause: Cause
    cause_with_other_shuffles: Cause


def lost_games(rules: Rules) -> Iterator[Review]:
    """A game that the player gave up while it could still be won is not a lost one."""
    for seed in (f"review-{number}" for number in count()):
        if proof := solve(deal(rules, seed), most_states=200_000).line:
            game: Game = casual_player.play(deal(rules, seed), Random(seed))
            if glance(game.position, 200_000).verdict is Verdict.LOST:
                known = Findings(0, len(game.line()), write_line(proof))
                yield Review(game.opening, game.line(), game.seen_before_each_move(), known, True)


def run_until(review: Review, stage: Stage) -> Review:
    order = list(Stage).index
    while order(review.found.stage) < order(stage):
        review = replace(review, found=review.run())
    return review


def measure(review: Review) -> Proved | None:
    started = process_time()
    review = run_until(review, Stage.BETTER)
    if not (number := review.found.losing_move(len(review.line))):
        return None
    seconds_to_move = process_time() - started
    review = run_until(review, Stage.CAUSE)
    odds = run_until(review, Stage.DONE).found.odds
    seconds_to_cause = process_time() - started
    other_odds = run_until(replace(review, series=1), Stage.DONE).found.odds
    win = review.line[: number - 1] + read_line(review.found.win)
    if not (odds and other_odds and play_line(review.opening, win)[-1].is_won):
        raise SystemExit("A better move did not replay to a win.")
    return Proved(seconds_to_move, seconds_to_cause, odds.cause, other_odds.cause)


def main(games: Annotated[int, typer.Option(min=1)] = 100) -> None:
    for rules in MAIN_GAMES:
        proved = list(filter(None, map(measure, islice(lost_games(rules), games))))
        causes = Counter(one.cause.value for one in proved)
        opposites = {Cause.MISTAKE, Cause.LUCK}
        turned = sum({one.cause, one.cause_with_other_shuffles} == opposites for one in proved)
        print(
            f"{rules.name}: the losing move of {len(proved)} in {games}; {dict(causes)};"
            f" {turned} turned by other shuffles; median CPU to the move"
            f" {median(one.seconds_to_move for one in proved):.2f} s, to the cause"
            f" {median(one.seconds_to_cause for one in proved):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
