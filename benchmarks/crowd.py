"""Two hundred players at once, who never pause to think: as games pile up, or beside
another checkout."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Annotated

import typer

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, winnable_deals

PLAYERS = 200
WAVES = 3
# Short rounds, so that a machine whose speed drifts is the same for both sides.
MOVES_A_ROUND = 5


def play(site: Server, deal: Deal) -> list[float]:
    visitor = Visitor(site)
    visitor.start(deal)
    return [visitor.move(action) for action in deal["line"].split()]


def memory(site: Server) -> str:
    return f"{site.megabytes():.0f} MB"


def fill(site: Server) -> None:
    deals = winnable_deals()
    print(f"At rest: {memory(site)}")
    for wave in range(1, WAVES + 1):
        started = perf_counter()
        with ThreadPoolExecutor(PLAYERS) as pool:
            games = list(pool.map(partial(play, site), islice(deals, PLAYERS)))
        elapsed = perf_counter() - started
        waits = [seconds * 1000 for game in games for seconds in game]
        print(
            f"{wave * PLAYERS} games won: {len(waits) / elapsed:.0f} moves a second,"
            f" median {median(waits):.0f} ms, p99 {quantiles(waits, n=100)[-1]:.0f} ms,"
            f" {memory(site)}"
        )


def moves_a_second(site: Server, deals: list[Deal]) -> float:
    def open_with(visitor: Visitor, deal: Deal) -> int:
        return len([visitor.move(action) for action in deal["line"].split()[:MOVES_A_ROUND]])

    visitors = [Visitor(site) for _ in deals]
    with ThreadPoolExecutor(PLAYERS) as pool:
        list(pool.map(Visitor.start, visitors, deals))
        started = perf_counter()
        return sum(pool.map(open_with, visitors, deals)) / (perf_counter() - started)


def compare(site: Server, other: Server, rounds: int) -> None:
    deals = list(islice(winnable_deals(), PLAYERS))
    for server in site, other:
        # The first move compiles the templates.
        play(server, deals[0])
    ratios = []
    for number in range(rounds):
        order = (other, site) if number % 2 else (site, other)
        rates = {server: moves_a_second(server, deals) for server in order}
        ratios.append(rates[site] / rates[other])
        print(f"{rates[site]:.0f} moves a second, against {rates[other]:.0f}", flush=True)
    print(f"{median(ratios):.2f}× the other checkout's ({min(ratios):.2f} to {max(ratios):.2f})")


def main(
    beside: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The kabale command of another checkout."),
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="With --beside.")] = 8,
) -> None:
    with servers.kabale() as site:
        if not beside:
            return fill(site)
        with servers.kabale(other=beside) as other:
            return compare(site, other, rounds)


if __name__ == "__main__":
    typer.run(main)
