"""The files in tests/data, and positions made to order."""

import gzip
import json
from pathlib import Path

from app.engine.cards import DECK, read_cards, write_cards
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout

DATA = Path(__file__).parent / "data"
POSITIONS = json.loads((DATA / "positions.json").read_text())


def records(name):
    with (gzip.open if name.endswith(".gz") else open)(DATA / name, "rt") as lines:
        return [json.loads(line) for line in lines]


def position_of(record):
    rules = read_rules(record["game"], record.get("rules", ()))
    return read_layout(rules, record["layout"], record.get("redeals_used", 0))


def layout_with(rest="s", **piles):
    """The given piles, with every other card at the bottom of the pile `rest`."""
    used = read_cards(" ".join(piles.values()))
    others = write_cards(tuple(card for card in DECK if card not in used))
    return {**piles, rest: f"{others} {piles.get(rest, '')}".strip()}
