"""How long a move takes while the solver's queue is full, beside the same move at rest."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import median
from threading import Event

from app.solver.process.queue import MOST_SECONDS_AHEAD
from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, solved_deals, winnable_deals

ROUNDS = 3
GAMES_A_ROUND = 6
# Enough to fill the queue and have some turned away.
# Each asks for a search of two seconds.
ASKERS = MOST_SECONDS_AHEAD // 2 + 3


def play(site: Server) -> list[float]:
    visitor, waits = Visitor(site), []
    for deal in islice(winnable_deals(), GAMES_A_ROUND):
        visitor.start(deal)
        waits += [visitor.move(action) for action in deal["line"].split()]
    return waits


def ask(site: Server, deal: Deal) -> str:
    visitor = Visitor(site)
    visitor.start(deal)
    reply = visitor.request("POST", f"/api/v1/games/{visitor.game_id}/analysis")
    return str(json.loads(reply)["verdict"])


def keep_asking(site: Server, deal: Deal, stop: Event) -> None:
    while not stop.wait(0.25):
        ask(site, deal)


def main(site: Server) -> None:
    # A deal that uses the solver's whole budget.
    unsolved = (deal for deal in solved_deals() if not deal.get("line"))
    hard = next(deal for deal in unsolved if ask(site, deal) == "unknown")
    at_rest, busy = [], []
    for _ in range(ROUNDS):
        at_rest += play(site)
        stop = Event()
        with ThreadPoolExecutor(ASKERS) as pool:
            askers = [pool.submit(keep_asking, site, hard, stop) for _ in range(ASKERS)]
            try:
                time.sleep(1)
                busy += play(site)
            finally:
                stop.set()
            for asker in askers:
                asker.result()
    quiet, loaded = median(at_rest) * 1000, median(busy) * 1000
    print(f"At rest {quiet:.2f} ms; with the queue full {loaded:.2f} ms ({loaded / quiet:.2f}×)")


if __name__ == "__main__":
    with servers.kabale() as site:
        main(site)
