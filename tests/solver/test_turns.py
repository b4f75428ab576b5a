"""The order in which callers get the solver."""

import time
from concurrent.futures import ThreadPoolExecutor

from app.solver.turns import Turns

AMPLE = 600


def test_players_go_in_order_and_before_background_work_even_if_that_fills_the_queue():
    turns, served = Turns(most_waiting=2), []

    def call(name):
        with turns.turn(AMPLE, background=name.startswith("pool")) as granted:
            served.append(name if granted else f"{name} refused")

    with ThreadPoolExecutor(4) as threads, turns.turn(AMPLE, background=False):
        for waiting, name in enumerate(["pool 1", "pool 2", "player 1", "player 2"], 1):
            threads.submit(call, name)
            while turns.waiting < waiting:
                time.sleep(0.001)
        call("pool 3")
    assert served == ["pool 3 refused", "player 1", "player 2", "pool 1", "pool 2"]


def test_a_caller_who_runs_out_of_patience_leaves_the_queue():
    turns = Turns(most_waiting=1)
    with turns.turn(0, background=False) as first, turns.turn(0.01, background=False) as second:
        assert (first, second, turns.waiting) == (True, False, 0)
    with turns.turn(0, background=True) as later:
        assert later
