"""How many plain shuffles the fair player wins, and what a game costs. No fit has seen them."""

from statistics import median
from time import process_time
from typing import Annotated

import typer

from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.deal import deal
from app.solver.fair import play_fairly


def main(
    game: Annotated[list[str] | None, typer.Option(help="Default: the main games.")] = None,
    deals: Annotated[int, typer.Option(min=1)] = 1000,
) -> None:
    for rules in map(read_rules, game) if game else MAIN_GAMES:
        seconds, wins = [], []
        for number in range(deals):
            started, played = process_time(), play_fairly(deal(rules, f"fair-bench-{number}"))
            seconds.append(process_time() - started)
            wins += [len(played.line)] if played.is_won else []
        print(
            f"{rules.name}: won {len(wins) / deals:.1%} in a median of {median(wins or [0]):.0f}"
            f" moves; a game took {median(seconds):.3f} s, and at most {max(seconds):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
