"""Which cards of the stock and the waste drawing can bring to the top of the waste."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class Reach(NamedTuple):
    # The places in the talon that drawing reaches, nearest first.
    places: bytes
    # For each of them, how many draws it takes, and how many redeals are left by then.
    draws: dict[int, int]
    redeals_left: dict[int, int | None]
    # The places and their redeals as a set of bits, to compare two reaches of one talon quickly.
    bits: int


@cache
def reach(draw_size: int, carry_over: bool, size: int, cursor: int, redeals: int | None) -> Reach:
    draws: dict[int, int] = {}
    redeals_left = {}
    bits = 0
    for count, (stop, left) in enumerate(_stops(draw_size, carry_over, size, cursor, redeals)):
        if stop and (place := stop - 1) not in draws:
            draws[place], redeals_left[place] = count, left
            # Having a card with redeals to spare is as good as having it with fewer.
            for spare in range((left or 0) + 1):
                bits |= 1 << (spare * size + place)
    return Reach(bytes(draws), draws, redeals_left, bits)


def _stops(
    draw_size: int, carry_over: bool, size: int, cursor: int, redeals: int | None
) -> Iterator[tuple[int, int | None]]:
    """The cursor and the redeals left, now and after each draw, until they repeat or run out."""
    seen = set()
    while size and (cursor, redeals) not in seen:
        seen.add((cursor, redeals))
        yield cursor, redeals
        if carry_over:
            # Carrying the count over joins the talon's ends, and draws go round that ring.
            cursor = (cursor + min(draw_size, size)) % size or size
        elif cursor < size:
            cursor = min(cursor + draw_size, size)
        elif redeals != 0:
            cursor, redeals = 0, None if redeals is None else redeals - 1
