"""Deals that `Sift` has really found. Each is found once in a test run, and dealt on many sites."""

from collections import defaultdict
from functools import cache
from hashlib import sha256
from itertools import count
from threading import Lock

from app.deals import deals
from app.solver.rating.levels import bands_of
from app.solver.tasks import Sift


@cache
def _found(kind, band, seed_length, number):
    """The band is here because some tests change it."""
    names = (f"{kind.rules.name} {kind.level} {number} {each}" for each in count())
    seeds = (sha256(name.encode()).hexdigest()[:seed_length] for name in names)
    return deals.find(Sift.run, kind, lambda: next(seeds))


class Shelf:
    """Stands in for the solver, and gives no deal twice, nor one that is `taken`."""

    def __init__(self, taken=()):
        self._taken, self._numbers, self._lock = set(taken), defaultdict(count), Lock()

    def run(self, task):
        if not isinstance(task, Sift):
            return task.run()
        kind, band = deals.Kind(task.rules, task.level), bands_of(task.rules).get(task.level)
        with self._lock:
            in_turn = (_found(kind, band, len(task.seeds[0]), n) for n in self._numbers[kind])
            return [next(deal for deal in in_turn if deal.seed not in self._taken)]
