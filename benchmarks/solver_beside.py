"""The deals that `kabale solve` leaves undecided, beside those of another checkout's command."""

import json
import os
import subprocess
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.servers import KABALE

# The games of version 1.0.0 that had room to improve, and the CPU seconds for a deal.
TRIALS = {"glenwood": 0.25, "danish-canfield": 0.25, "canfield": 0.25, "rainbow": 2.0}
# The two commands take turns, since the machine's speed drifts.
DEALS_A_TURN = 50


def verdicts(command: Path, game: str, numbers: range) -> list[str]:
    batch = "\n".join(json.dumps({"game": game, "seed": f"beside-{n}"}) for n in numbers)
    env = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        [command, "solve", "--batch", "-", "--seconds", str(TRIALS[game])],
        input=batch,
        env=None if command == KABALE else env,
        capture_output=True,
        text=True,
        check=True,
        timeout=20 * TRIALS[game] * len(numbers),
    )
    return [json.loads(line)["verdict"] for line in done.stdout.splitlines()]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout's kabale command")
    parser.add_argument("--game", action="append", choices=TRIALS, help="default: all four")
    parser.add_argument("--deals", type=int, default=300)
    options = parser.parse_args()
    print("| Game | Seconds | Undecided there | Undecided here | Contradictions |")
    for game in options.game or TRIALS:
        theirs: list[str] = []
        ours: list[str] = []
        for first in range(0, options.deals, DEALS_A_TURN):
            numbers = range(options.deals)[first : first + DEALS_A_TURN]
            theirs += verdicts(options.other, game, numbers)
            ours += verdicts(KABALE, game, numbers)
        clashes = sum(set(pair) == {"winnable", "lost"} for pair in zip(theirs, ours, strict=True))
        undecided = " | ".join(str(found.count("unknown")) for found in (theirs, ours))
        print(f"| `{game}` | {TRIALS[game]} | {undecided} | {clashes} |", flush=True)


if __name__ == "__main__":
    main()
