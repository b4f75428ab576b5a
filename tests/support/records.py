"""The files in tests/data, and positions made to order."""

import gzip
import json
from functools import cache
from pathlib import Path
from random import Random

from app.engine.cards import DECK, read_cards, write_cards
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout

DATA = Path(__file__).parents[1] / "data"
POSITIONS = json.loads((DATA / "positions.json").read_text())
ACES = {"fC": "AC", "fD": "AD", "fH": "AH", "fS": "AS"}


@cache
def records(name):
    with (gzip.open if name.endswith(".gz") else open)(DATA / name, "rt") as lines:
        return [json.loads(line) for line in lines]


def recorded_games():
    return records("recorded-games.jsonl.gz") + records("family-games.jsonl.gz")


def position_of(record):
    rules = read_rules(record["game"], record.get("rules", ()))
    return read_layout(rules, record["layout"], record.get("redeals_used", 0))


def layout_with(rest="s", **piles):
    """The given piles, with every other card at the bottom of the pile `rest`."""
    used = read_cards(" ".join(piles.values()))
    others = write_cards(tuple(card for card in DECK if card not in used))
    return {**piles, rest: f"{others} {piles.get(rest, '')}".strip()}


def ending_with(**piles):
    """The given piles, with every other card on a foundation that starts at the ace."""
    used = read_cards(" ".join(piles.values()))
    home = [card for card in DECK if card not in used]
    return piles | {f"f{suit}": write_cards([c for c in home if c.suit == suit]) for suit in "CDHS"}


def with_hidden_cards_shuffled(position):
    """A position that looks the same to the player."""
    counts = {pile: position.face_down_count(pile) for pile in position.piles}
    hidden = [card for pile, count in counts.items() for card in position[pile][:count]]
    Random(0).shuffle(hidden)
    return position.with_piles(
        {
            pile: tuple(hidden.pop() for _ in range(count)) + position[pile][count:]
            for pile, count in counts.items()
        }
    )
