"""Forty players behind one address play with the coach on, under the default rate limits.

They do not pause to think, so the whole lesson's work is charged to one window of the limits.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import typer

from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from benchmarks import casual_player, servers
from benchmarks.servers import Server
from benchmarks.visitor import Refused, Visitor

PLAYERS = 40
SECONDS_A_MOVE = 3
MOVES_A_HINT = 20


def ask_until_answered(visitor: Visitor, page: str, **form: object) -> None:
    """As the coach's script and the review's page do."""
    while b"data-working" in visitor.post(page, **form) or visitor.status == 202:
        sleep(1)


def attend(site: Server, moves: int, number: int) -> Counter[str]:
    """One player's lesson. Each game that ends is reviewed."""
    visitor, rules, done = Visitor(site), MAIN_GAMES[number % len(MAIN_GAMES)], Counter[str]()
    try:
        while done["moves"] < moves:
            seed = visitor.start({"game": rules.name, "level": "medium"})["seed"]
            done["deals"] += 1
            line = casual_player.play(deal(rules, seed), Random(seed)).line()
            for move in line:
                if done["moves"] == moves:
                    return done
                visitor.move(str(move))
                done["moves"] += 1
                ask_until_answered(visitor, "coach", step=visitor.step)
                if done["moves"] % MOVES_A_HINT == 0:
                    visitor.verdict()
                    done["hints"] += 1
            ask_until_answered(visitor, "review")
            done["reviews"] += 1
    except Refused as refusal:
        done[f"players stopped by a {refusal.status}"] += 1
    return done


def main(beside: Path | None = None, minutes: int = 30) -> None:
    """`beside` is the `kabale` command of another checkout."""
    for other in [None, beside] if beside else [None]:
        with servers.kabale(other=other, rate_limit=True) as site:
            lesson = partial(attend, site, minutes * 60 // SECONDS_A_MOVE)
            started, at_rest = perf_counter(), site.solver_seconds()
            with ThreadPoolExecutor(PLAYERS) as pool:
                done = sum(pool.map(lesson, range(PLAYERS)), Counter[str]())
            print(
                f"{other or 'This checkout'}: {', '.join(f'{n} {it}' for it, n in done.items())}"
                f" in {perf_counter() - started:.0f} s,"
                f" with {site.solver_seconds() - at_rest:.0f} s of CPU for the solver",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
