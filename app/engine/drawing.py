"""Where draws lead. Which cards come up follows from their places, never from their faces."""

from collections.abc import Set
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from app.engine.actions import DRAW, MOST_DRAWS
from app.engine.cards import RANK_ABOVE, Card
from app.engine.errors import Illegal
from app.engine.legality import moves_from, objection
from app.engine.moves import draws, turn_cards
from app.engine.piles import HOME, STOCK, WASTE
from app.engine.position import Position
from app.engine.rules import Rules


class Stop(NamedTuple):
    """A card on top of the waste, and the fewest draws that bring it there."""

    draws: int
    position: Position


def stops(position: Position) -> dict[Card, Stop]:
    """For the waste's top card and each that one action can bring up, the nearest first."""
    found: dict[Card, Stop] = {}
    for count, drawn in enumerate([position, *islice(draws(position), MOST_DRAWS)]):
        if (waste := drawn[WASTE]) and waste[-1] not in found:
            found[waste[-1]] = Stop(count, drawn)
    return found


def draws_to_each(position: Position) -> dict[Card, int]:
    """The draws of each of the `stops`. The seen stock asks this for every card that it shows."""
    waste, stock = position[WASTE], position[STOCK]
    by_place = _draws_by_place(position.rules, len(waste), len(stock), position.redeals_used)
    row = waste + stock[::-1]
    return {row[place]: count for place, count in by_place.items()}


@lru_cache(maxsize=1024)
def _draws_by_place(rules: Rules, in_waste: int, in_stock: int, redeals: int) -> dict[int, int]:
    """Any cards will do, and any base."""
    base, *row = rules.cards[: 1 + in_waste + in_stock]
    piles = {WASTE: tuple(row[:in_waste]), STOCK: tuple(row[in_waste:][::-1])}
    position = Position(rules, {rules.foundations[0]: (base,), **piles}, redeals)
    return {row.index(card): stop.draws for card, stop in stops(position).items()}


def fits(position: Position, card: Card) -> bool:
    """Whether the card could go from the waste to a foundation or onto a tableau card."""
    # The seen stock asks this a thousand times, and the ranks rule out most.
    above = RANK_ABOVE[card.rank]
    has_host = any(
        top.rank == above for pile in position.rules.tableau for top in position[pile][-1:]
    )
    if not has_host and not position.home_of(card):
        return False
    moves = moves_from(position.with_piles({WASTE: (card,)}), [WASTE])
    return any(move.target == HOME or position[move.target] for move in moves)


def draws_objection(position: Position, times: int) -> Illegal | None:
    for made in range(times):
        if reason := objection(position, DRAW):
            return reason if made == 0 else _too_many(made)
        position = turn_cards(position)
    return None


def draws_to_seek(position: Position, among: Set[Card] | None = None) -> int:
    """To the next card that fits, or else to the last that a seek brings up.

    With `among`, it passes all other cards.
    """
    if reason := objection(position, DRAW):
        raise reason
    onward = draws(position)
    if position.redeals_left is not None:
        if not position[STOCK]:
            raise Illegal("The stock is empty. Draw to turn the waste back first.")
        # A redeal cannot be had again, so it is the player's to spend.
        onward = takewhile(lambda drawn: drawn.redeals_used == position.redeals_used, onward)
    come_up: dict[Card, int] = {}
    for count, drawn in enumerate(onward, start=1):
        for card in drawn[WASTE][-1:]:
            if (among is None or card in among) and fits(position, card):
                return count
            come_up.setdefault(card, count)
    return max(come_up.values())


def _too_many(most: int) -> Illegal:
    return Illegal("That is too many draws. The most that is possible is %(most)s.", most=most)
