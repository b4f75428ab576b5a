"""The CPU time that a new site spends until it is idle, and then while it is."""

import time
from pathlib import Path

import typer

from benchmarks.servers import kabale


def main(beside: Path | None = None, idle_seconds: int = 130) -> None:
    """`beside` is the `kabale` command of another checkout."""
    for other in [None, beside] if beside else [None]:
        with kabale(other=other) as server:
            spent = server.cpu_seconds()
            print(f"{other or 'This checkout'}: idle after {spent:.1f} s of CPU", flush=True)
            time.sleep(idle_seconds)
            print(f"  and then {(server.cpu_seconds() - spent) / idle_seconds:.2%} of a core")


if __name__ == "__main__":
    typer.run(main)
