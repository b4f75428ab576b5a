"""The share of the deals that `kabale solve` decides in 250 ms, beside another checkout's command.

The two take turns, since the machine's speed drifts. No weights were fitted on these seeds.
"""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from app.engine.catalogue import every_rule_set
from app.engine.rules import Rules
from app.solver.rating.levels import survey_key
from benchmarks.servers import KABALE

QUICK = 0.25
DEALS_A_TURN = 100


def verdicts(command: Path, rules: Rules, numbers: Sequence[int], seconds: float) -> list[str]:
    deals = (
        {"game": rules.name, "rules": rules.house_rules, "seed": f"beside-{n}"} for n in numbers
    )
    env = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        [command, "solve", "--batch", "-", "--seconds", str(seconds)],
        input="\n".join(map(json.dumps, deals)),
        env=None if command == KABALE else env,
        capture_output=True,
        text=True,
        check=True,
        timeout=60 + 20 * seconds * len(numbers),
    )
    return [json.loads(line)["verdict"] for line in done.stdout.splitlines()]


def decided(found: list[str]) -> str:
    return f"{1 - found.count('unknown') / len(found):.1%}" if found else "–"


def main(
    game: Annotated[
        list[str] | None, typer.Option(help="Such as 'danish-canfield short-packet'.")
    ] = None,
    deals: Annotated[int, typer.Option(min=1)] = 200,
    beside: Annotated[Path | None, typer.Option(help="Another checkout's command.")] = None,
    its_seconds: Annotated[float, typer.Option(help="That command's time for a deal.")] = QUICK,
) -> None:
    rule_sets = {survey_key(rules): rules for rules in every_rule_set()}
    print("| Rules | Decided here | Decided there | Contradictions |")
    for name in game or [name for name, rules in rule_sets.items() if not rules.house_rules]:
        ours: list[str] = []
        theirs: list[str] = []
        for first in range(0, deals, DEALS_A_TURN):
            numbers = range(deals)[first : first + DEALS_A_TURN]
            ours += verdicts(KABALE, rule_sets[name], numbers, QUICK)
            theirs += verdicts(beside, rule_sets[name], numbers, its_seconds) if beside else []
        clashes = sum(set(pair) == {"winnable", "lost"} for pair in zip(ours, theirs, strict=False))
        print(f"| `{name}` | {decided(ours)} | {decided(theirs)} | {clashes} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
