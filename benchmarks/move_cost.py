"""The server's CPU for a move rendered as HTML, beside empty POST routes and another checkout."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, winnable_deals

GAMES_A_ROUND = 8
# An empty request is so cheap that it takes more of them to outlast the CPU clock's ticks.
EMPTY_REQUESTS_A_GAME = 500


def cpu_a_request(
    server: Server, plays: list[tuple[Visitor, list[str]]], at_once: int, path: str | None = None
) -> float:
    def play(visitor: Visitor, line: list[str]) -> int:
        return len([visitor.move(action, path) for action in line])

    def cpu_seconds() -> float:
        """Without the solver's, since a new site makes puzzles now and then."""
        return server.cpu_seconds() - server.solver_seconds()

    before = cpu_seconds()
    with ThreadPoolExecutor(at_once) as pool:
        requests = sum(pool.map(play, *zip(*plays, strict=True)))
    return (cpu_seconds() - before) / requests


def cpu_a_move(site: Server, deals: list[Deal], at_once: int) -> float:
    plays = [(Visitor(site), deal["line"].split()) for deal in deals]
    for (visitor, _line), deal in zip(plays, deals, strict=True):
        visitor.start(deal)
        visitor.open_table()
    return cpu_a_request(site, plays, at_once)


def measure(site: Server, empty: Server, other: Server | None, at_once: int, rounds: int) -> None:
    supply = winnable_deals()
    moves: list[float] = []
    yardsticks: dict[str, list[float]] = {}
    # By turns, so that whatever else the machine does falls on all alike.
    for _ in range(rounds):
        deals = list(islice(supply, GAMES_A_ROUND))
        moves.append(cpu_a_move(site, deals, at_once))
        if other:
            cost = cpu_a_move(other, deals, at_once)
            yardsticks.setdefault("the other checkout's", []).append(cost)
        for path in ("/def", "/async"):
            idle = [(Visitor(empty), ["draw"] * EMPTY_REQUESTS_A_GAME) for _ in deals]
            cost = cpu_a_request(empty, idle, at_once, path)
            yardsticks.setdefault(f"an empty {path} route", []).append(cost)
    print(f"{at_once} at once: a move {median(moves) * 1e6:.0f} µs")
    for name, costs in yardsticks.items():
        ratio = median(move / cost for move, cost in zip(moves, costs, strict=True))
        print(f"  {ratio:.2f}× {name}, {median(costs) * 1e6:.0f} µs", flush=True)


def main(
    beside: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The kabale command of another checkout."),
    ] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 7,
) -> None:
    checkout = servers.kabale(other=beside) if beside else nullcontext()
    with servers.kabale() as site, servers.empty_site() as empty, checkout as other:
        for at_once in (1, GAMES_A_ROUND):
            measure(site, empty, other, at_once, rounds)


if __name__ == "__main__":
    typer.run(main)
