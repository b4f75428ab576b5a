"""How long a move takes while the solver is busy, beside the same move at rest."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from threading import Event

import typer

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Visitor, winnable_deals

ROUNDS = 3
GAMES_A_ROUND = 2
ASKERS = 10

_numbers = count()


def play(site: Server) -> list[float]:
    visitor, waits = Visitor(site), []
    for deal in islice(winnable_deals(), GAMES_A_ROUND):
        visitor.start(deal)
        waits += [visitor.move(action) for action in deal["line"].split()]
    return waits


def ask_for_a_hint(visitor: Visitor) -> None:
    """Many searches in this game use their whole budget, nearly all of it in the kernel."""
    visitor.start({"game": "chameleon", "seed": f"busy-{next(_numbers)}"})
    visitor.verdict()


def ask_for_a_deal(visitor: Visitor) -> None:
    """Much of this is Python, which shares its lock with the moves."""
    visitor.start({"game": "glenwood", "level": "hard"})


def play_while(site: Server, ask: Callable[[Visitor], None]) -> list[float]:
    stop = Event()

    def keep_asking() -> None:
        visitor = Visitor(site)
        while not stop.wait(0.25):
            ask(visitor)

    with ThreadPoolExecutor(ASKERS) as pool:
        askers = [pool.submit(keep_asking) for _ in range(ASKERS)]
        try:
            time.sleep(1)
            waits = play(site)
        finally:
            stop.set()
    for asker in askers:
        asker.result()
    return waits


def main(beside: Path | None = None, rounds: int = ROUNDS) -> None:
    """`beside` is the `kabale` command of another checkout."""
    for other in [None, beside] if beside else [None]:
        waits: dict[str, list[float]] = {"At rest": [], "Hints": [], "New deals": []}
        with servers.kabale(other=other) as site:
            for _ in range(rounds):
                servers.wait_for_rest(site)
                waits["At rest"] += play(site)
                waits["Hints"] += play_while(site, ask_for_a_hint)
                waits["New deals"] += play_while(site, ask_for_a_deal)
        print(other or "This checkout")
        for load, seconds in waits.items():
            print(
                f"  {load}: median {median(seconds) * 1000:.1f} ms"
                f" ({median(seconds) / median(waits['At rest']):.2f}×),"
                f" 99% within {quantiles(seconds, n=100)[-1] * 1000:.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
