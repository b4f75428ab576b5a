"""Forty players ask for a hint at the same moment, and then for a new deal."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import typer

from app.engine.catalogue import MAIN_GAMES
from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor

PLAYERS = 40
HINTS = [*(rules.name for rules in MAIN_GAMES), "canfield", "chameleon"]
DEALS: list[Deal] = [
    {"game": "danish-canfield", "level": "easy"},
    {"game": "glenwood", "level": "hard"},
    {"game": "casino-canfield"},
]


def timed(ask: Callable[[], bool]) -> tuple[bool, float]:
    started = perf_counter()
    return ask(), perf_counter() - started


def report(site: Server, what: str, askers: list[Callable[[], bool]]) -> None:
    servers.wait_for_rest(site)
    peak = site.megabytes()
    with ThreadPoolExecutor(len(askers)) as pool:
        asked = [pool.submit(timed, ask) for ask in askers]
        while wait(asked, timeout=0.1).not_done:
            peak = max(peak, site.megabytes())
    successes, seconds = zip(*(each.result() for each in asked), strict=True)
    print(
        f"  {what}: {sum(successes)} of {len(askers)}, median {median(seconds):.1f} s,"
        f" longest {max(seconds):.1f} s, peak {peak:.0f} MB",
        flush=True,
    )


def gets_a_verdict(visitor: Visitor) -> bool:
    return visitor.verdict() != "unknown"


def gets_the_deal(visitor: Visitor, wanted: Deal) -> bool:
    state = visitor.start(wanted)
    return bool(state["proven"] and state["level"] == wanted.get("level"))


def measure(site: Server) -> None:
    for game in HINTS:
        visitors = [Visitor(site) for _ in range(PLAYERS)]
        for number, visitor in enumerate(visitors):
            visitor.start({"game": game, "seed": f"at-once-{number}"})
            visitor.hang_up()
        report(site, f"Hints in {game}", [partial(gets_a_verdict, each) for each in visitors])
    for wanted in DEALS:
        askers = [partial(gets_the_deal, Visitor(site), wanted) for _ in range(PLAYERS)]
        report(site, f"Deals of {' '.join(wanted.values())}", [*askers])


def main(beside: Path | None = None) -> None:
    """`beside` is the `kabale` command of another checkout."""
    for other in [None, beside] if beside else [None]:
        print(other or "This checkout")
        with servers.kabale(other=other, rate_limit=True) as site:
            measure(site)


if __name__ == "__main__":
    typer.run(main)
