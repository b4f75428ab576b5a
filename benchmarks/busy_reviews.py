"""How long a move takes with twenty reviews and twenty coaches at work, beside one at rest."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random
from statistics import median
from threading import Event

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.layout import write_layout
from benchmarks import casual_player, servers
from benchmarks.busy_solver import play
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, winnable_deals

EACH = 20
SECONDS_BETWEEN_MOVES = 2


def lose(site: Server, seed: str) -> Visitor:
    """A game of Glenwood, whose reviews take longest."""
    visitor, opening = Visitor(site), deal(GAMES["glenwood"], seed)
    visitor.start({"game": "glenwood", "layout": write_layout(opening.piles)})
    for move in casual_player.play(opening, Random(seed)).line():
        visitor.move(str(move))
    visitor.hang_up()
    return visitor


def follow_review(visitor: Visitor, stop: Event) -> bool:
    """As its page does. Returns whether it was still being worked out at the end."""
    while b"data-working" in visitor.post("review"):
        if stop.wait(1):
            return True
    return False


def play_with_coach(site: Server, winnable: Deal, stop: Event) -> None:
    visitor = Visitor(site)
    visitor.start(winnable)
    for action in winnable["line"].split():
        if stop.wait(Random().uniform(0, 2 * SECONDS_BETWEEN_MOVES)):
            return
        visitor.move(action)
        visitor.post("coach", step=visitor.step)


def main(site: Server) -> None:
    losers = [lose(site, f"busy-{number}") for number in range(EACH)]
    at_rest, stop = play(site), Event()
    with ThreadPoolExecutor(2 * EACH) as pool:
        reviews = [pool.submit(follow_review, loser, stop) for loser in losers]
        deals = islice(winnable_deals(), EACH)
        coaches = [pool.submit(play_with_coach, site, winnable, stop) for winnable in deals]
        try:
            busy = play(site)
        finally:
            stop.set()
    for coach in coaches:
        coach.result()
    quiet, loaded = median(at_rest) * 1000, median(busy) * 1000
    print(
        f"At rest {quiet:.2f} ms; busy {loaded:.2f} ms ({loaded / quiet:.2f}×);"
        f" {sum(review.result() for review in reviews)} reviews were still at work at the end"
    )


if __name__ == "__main__":
    with servers.kabale() as site:
        main(site)
