"""The share of deals that can be won by a player who sees every card, on seeds odds-1, odds-2…"""

from argparse import ArgumentParser
from collections import Counter
from math import sqrt
from statistics import NormalDist

from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal
from app.solver.analysis import Verdict
from benchmarks.solver_speed import name_of, quick_and_full, share_decided

Z = NormalDist().inv_cdf(0.975)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    centre = count + Z**2 / 2
    spread = Z * sqrt(count * (total - count) / total + Z**2 / 4)
    return (centre - spread) / (total + Z**2), (centre + spread) / (total + Z**2)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--rules", default="")
    parser.add_argument("--deals", type=int, default=400)
    options = parser.parse_args()
    total = options.deals

    print("| Rules | Deals | Winnable | Lost | Unknown | 95% interval | Decided in 250 ms |")
    for game in options.games:
        rules = read_rules(game, options.rules)
        results = [quick_and_full(deal(rules, f"odds-{n}")) for n in range(1, total + 1)]
        counts = Counter(full.verdict for _, full in results)
        # The undecided deals may go either way, so each end of the interval assumes its worst.
        low, _ = wilson_interval(counts[Verdict.WINNABLE], total)
        _, high = wilson_interval(total - counts[Verdict.LOST], total)
        shares = " | ".join(f"{counts[verdict] / total:.1%}" for verdict in Verdict)
        print(
            f"| {name_of(rules)} | {total} | {shares} | {low:.1%} to {high:.1%}"
            f" | {share_decided([quick for quick, _ in results])} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
