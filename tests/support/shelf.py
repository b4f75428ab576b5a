"""Deals that `Sift` has really found, which are dealt again on many sites.

Those that most tests need are stored. `python -m tests.support.shelf` finds them again.
"""

import json
from collections import defaultdict
from functools import cache
from hashlib import sha256
from itertools import count, product
from threading import Lock

from app.daily.schedule import secret_seed
from app.deals import deals
from app.engine.actions import read_line, write_line
from app.engine.catalogue import MAIN_GAMES
from app.solver.rating.levels import Level, bands_of
from app.solver.tasks import ProvenDeal, Sift
from tests.support.records import DATA, records

FILE = "sifted-deals.jsonl"
_OF_EACH_KIND = 14


def label_of(kind, seed_length, number):
    """The band is here because some tests change it."""
    band = bands_of(kind.rules).get(kind.level, ())
    rules = [kind.rules.name, *kind.rules.house_rules]
    return " ".join(map(str, [*rules, kind.level, *band, seed_length, number]))


def sift(kind, seed_length, number):
    names = (f"{kind.rules.name} {kind.level} {number} {each}" for each in count())
    seeds = (sha256(name.encode()).hexdigest()[:seed_length] for name in names)
    return deals.find(Sift.run, kind, lambda: next(seeds))


@cache
def _known():
    return {each["label"]: (each["seed"], read_line(each["line"])) for each in records(FILE)}


def found(kind, seed_length, number):
    if (label := label_of(kind, seed_length, number)) not in _known():
        deal = sift(kind, seed_length, number)
        _known()[label] = deal.seed, deal.line
    return ProvenDeal(kind.rules, *_known()[label], kind.level)


class Shelf:
    """Stands in for the solver, and gives no deal twice, nor one that is `taken`."""

    def __init__(self, taken=()):
        self._taken, self._numbers, self._lock = set(taken), defaultdict(count), Lock()

    def run(self, task):
        if not isinstance(task, Sift):
            return task.run()
        kind = deals.DealKind(task.rules, task.level)
        with self._lock:
            in_turn = (found(kind, len(task.seeds[0]), n) for n in self._numbers[kind])
            return [next(deal for deal in in_turn if deal.seed not in self._taken)]


def _stock_the_shelf():
    dailies = product(Level, [len(secret_seed())], range(_OF_EACH_KIND))
    others = product([None, *Level], [len(deals.random_seed())], range(_OF_EACH_KIND // 4))
    for rules, (level, *which) in product(MAIN_GAMES, [*dailies, *others]):
        deal = sift(kind := deals.DealKind(rules, level), *which)
        yield {"label": label_of(kind, *which), "seed": deal.seed, "line": write_line(deal.line)}


if __name__ == "__main__":
    (DATA / FILE).write_text("".join(f"{json.dumps(each)}\n" for each in _stock_the_shelf()))
