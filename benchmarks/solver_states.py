"""The states that a sweep visits in a second, beside the Python search of version 1.1.0."""

import subprocess
import sys
from pathlib import Path
from time import process_time
from typing import Annotated

import typer

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.kernel.binding import Layout, Search
from app.solver.solve import MOST_BYTES
from app.solver.weights import weights_for

DEALS, STATES = 40, 5000
# The same loop as `rate`, for that checkout's modules.
THEIR_RATE = f"""
import contextlib, gc, math, sys, time
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver import solve
gc.disable()
states = seconds = 0
for number in range({DEALS}):
    opening, started = deal(GAMES[sys.argv[1]], f"beside-{{number}}"), time.process_time()
    search = solve._search(solve.Hopper(opening.rules), opening)
    with contextlib.suppress(solve.OutOfBudget):
        search.find_win(solve.Budget(math.inf, most_states={STATES}))
    states, seconds = states + search.states, seconds + time.process_time() - started
print(states / seconds)
"""


def rate(game: str) -> float:
    states, seconds = 0, 0.0
    for number in range(DEALS):
        opening, started = deal(GAMES[game], f"beside-{number}"), process_time()
        with Search(weights_for(opening.rules).guide, MOST_BYTES) as search:
            search.start(Layout(opening))
            states += search.run(STATES).states
        seconds += process_time() - started
    return states / seconds


def main(checkout: Annotated[Path, typer.Argument(help="A checkout of version 1.1.0.")]) -> None:
    for game in "danish-canfield", "glenwood", "canfield", "rainbow", "demon":
        command = [sys.executable, "-E", "-c", THEIR_RATE, game]
        theirs = float(subprocess.check_output(command, cwd=checkout, timeout=600))
        ours = rate(game)
        print(f"{game}: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.0f} times", flush=True)


if __name__ == "__main__":
    typer.run(main)
