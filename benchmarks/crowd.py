"""Two hundred players at once, who never pause to think; then memory as games pile up."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from statistics import median, quantiles
from time import perf_counter

from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, winnable_deals

PLAYERS = 200
WAVES = 3


def play(site: Server, deal: Deal) -> list[float]:
    visitor = Visitor(site)
    visitor.start(deal)
    return [visitor.move(action) for action in deal["line"].split()]


def memory(site: Server) -> str:
    return f"worker {site.megabytes():.0f} MB, solver {site.solver_megabytes():.0f} MB"


def main(site: Server) -> None:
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


if __name__ == "__main__":
    with servers.kabale() as site:
        main(site)
