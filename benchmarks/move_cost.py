"""The server's CPU for a move rendered as HTML, beside that for an empty POST route."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import median

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Visitor, winnable_deals

ROUNDS = 7
GAMES_A_ROUND = 8
# An empty request is so cheap that it takes more of them to outlast the CPU clock's ticks.
EMPTY_REQUESTS_A_GAME = 500


def cpu_a_request(
    server: Server, plays: list[tuple[Visitor, list[str]]], at_once: int, path: str | None = None
) -> float:
    def play(visitor: Visitor, line: list[str]) -> int:
        return len([visitor.move(action, path) for action in line])

    before = server.cpu_seconds()
    with ThreadPoolExecutor(at_once) as pool:
        requests = sum(pool.map(play, *zip(*plays, strict=True)))
    return (server.cpu_seconds() - before) / requests


def measure(site: Server, empty: Server, at_once: int) -> None:
    deals = winnable_deals()
    costs: dict[str, list[float]] = {"move": [], "/async": [], "/def": []}
    # By turns, so that whatever else the machine does falls on all alike.
    for _ in range(ROUNDS):
        plays = []
        for deal in islice(deals, GAMES_A_ROUND):
            visitor = Visitor(site)
            visitor.start(deal)
            plays.append((visitor, deal["line"].split()))
        costs["move"].append(cpu_a_request(site, plays, at_once))
        for path in ("/async", "/def"):
            idle = [(Visitor(empty), ["draw"] * EMPTY_REQUESTS_A_GAME) for _ in plays]
            costs[path].append(cpu_a_request(empty, idle, at_once, path))
    move, on_loop, in_thread = (median(rounds) * 1e6 for rounds in costs.values())
    print(
        f"{at_once} at once: a move {move:.0f} µs;"
        f" an empty `def` route {in_thread:.0f} µs ({move / in_thread:.1f}×);"
        f" an empty `async def` route {on_loop:.0f} µs ({move / on_loop:.1f}×)"
    )


if __name__ == "__main__":
    with servers.kabale() as site, servers.empty_site() as empty:
        for at_once in (1, GAMES_A_ROUND):
            measure(site, empty, at_once)
