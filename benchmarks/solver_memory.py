"""The peak memory of a process whose search runs until the limit on its size ends it."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from time import process_time

from app.engine.catalogue import every_rule_set
from app.engine.deal import deal
from app.engine.rules import Rules
from app.solver.analysis import Verdict
from app.solver.rating.levels import survey_key
from app.solver.solve import solve

MOST_DEALS = 30


def measure(rules: Rules) -> str:
    outcome = f"all {MOST_DEALS} deals decided"
    for number in range(1, MOST_DEALS + 1):
        started = process_time()
        if solve(deal(rules, f"odds-{number}")).verdict is Verdict.UNKNOWN:
            outcome = f"limit reached after {process_time() - started:.1f} s"
            break
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{survey_key(rules)}: {megabytes:.0f} MB, {outcome}"


if __name__ == "__main__":
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as fresh_processes:
        for line in fresh_processes.map(measure, every_rule_set()):
            print(line, flush=True)
