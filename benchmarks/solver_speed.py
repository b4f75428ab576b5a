"""The share of the solved deals that we decide in 250 ms and in 2 s of CPU, beside Solvitaire."""

import gzip
import json
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from app.engine.catalogue import read_rules
from app.engine.layout import read_layout
from app.engine.rules import Rules
from app.solver.analysis import Analysis, Verdict
from tools.survey_odds import FULL, QUICK, quick_and_full

DEALS = Path(__file__).parents[1] / "tests" / "data" / "solved-deals.jsonl.gz"


def share_decided(analyses: list[Analysis]) -> str:
    return f"{sum(a.verdict is not Verdict.UNKNOWN for a in analyses) / len(analyses):.1%}"


def name_of(rules: Rules) -> str:
    return " ".join([rules.name, *rules.house_rules])


def solvitaire_share(records: list[dict[str, Any]], seconds: float) -> str:
    times = [record["solvitaire_ms"] for record in records if record["solvitaire_agrees"]]
    return f"{sum(ms <= seconds * 1000 for ms in times) / len(records):.1%}" if times else "-"


def main() -> None:
    by_rules = defaultdict(list)
    with gzip.open(DEALS, "rt") as lines:
        for record in map(json.loads, lines):
            by_rules[read_rules(record["game"], record["rules"])].append(record)

    print("| Rules | 250 ms | 2 s | Solvitaire, 250 ms | Solvitaire, 2 s | Median line | Wrong |")
    for rules, records in by_rules.items():
        results = [quick_and_full(read_layout(rules, record["layout"])) for record in records]
        quick, full = [pair[0] for pair in results], [pair[1] for pair in results]
        wrong = sum(
            {analysis.verdict, record["verdict"]} == {Verdict.WINNABLE, Verdict.LOST}
            for analysis, record in zip(full, records, strict=True)
        )
        print(
            f"| {name_of(rules)} | {share_decided(quick)} | {share_decided(full)}"
            f" | {solvitaire_share(records, QUICK)} | {solvitaire_share(records, FULL)}"
            f" | {median(len(a.line) for a in full if a.line):.0f} | {wrong} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
