"""How many states a second a sweep visits."""

from time import process_time

import typer

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.kernel.binding import Layout, Search
from app.solver.solve import MOST_BYTES
from app.solver.weights import weights_for

DEALS, STATES = 40, 5000


def rate(game: str) -> float:
    states, seconds = 0, 0.0
    for number in range(DEALS):
        opening, started = deal(GAMES[game], f"beside-{number}"), process_time()
        with Search(weights_for(opening.rules).guide, MOST_BYTES) as search:
            search.start(Layout(opening))
            states += search.run(STATES).states
        seconds += process_time() - started
    return states / seconds


def main() -> None:
    for game in "danish-canfield", "glenwood", "canfield", "rainbow", "demon":
        print(f"{game}: {rate(game):,.0f} states a second", flush=True)


if __name__ == "__main__":
    typer.run(main)
