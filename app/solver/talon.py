"""Which cards of the stock and the waste drawing can bring to the top of the waste."""

from functools import cache
from math import gcd
from typing import NamedTuple

from app.engine.rules import Rules

# More than any talon holds, so that each pass has bits of its own.
BITS_PER_PASS = 52


class Reach(NamedTuple):
    # For each place in the talon that drawing reaches, the most redeals left on getting there.
    places: dict[int, int | None]
    # The same as a set of bits, to compare two reaches quickly.
    bits: int


@cache
def reach(draw_size: int, carry_over: bool, size: int, cursor: int, redeals: int | None) -> Reach:
    if carry_over:
        places = dict.fromkeys(_round_the_ring(draw_size, size, cursor), redeals)
    else:
        places = dict.fromkeys(_to_the_end(draw_size, size, cursor), redeals)
        if redeals != 0:
            for place in _to_the_end(draw_size, size, 0):
                places.setdefault(place, None if redeals is None else redeals - 1)
    bits = 0
    for place, left in places.items():
        # Having a card with redeals to spare is as good as having it with fewer.
        for spare in range((left or 0) + 1):
            bits |= 1 << (spare * BITS_PER_PASS + place)
    return Reach(places, bits)


def _to_the_end(draw_size: int, size: int, cursor: int) -> list[int]:
    cursors = [*range(cursor, size, draw_size), size]
    return [stop - 1 for stop in cursors if stop]


def _round_the_ring(draw_size: int, size: int, cursor: int) -> list[int]:
    """Carrying the count over joins the talon's ends, and each draw moves round that ring."""
    if not size:
        return []
    stride = gcd(size, min(draw_size, size))
    return [(cursor - 1 + distance) % size for distance in range(0, size, stride)]
