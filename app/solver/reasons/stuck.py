"""Proofs that a reserve's cards can never be played. Each is made in an easier game."""

from dataclasses import replace

from app.engine.cards import Card
from app.engine.piles import STOCK
from app.engine.position import Position
from app.solver.kernel.binding import Layout, Outcome, Search, is_reserve_trapped
from app.solver.solve import MOST_BYTES, Budget

_STATES, _STATES_WITH_BRIDGES = 30_000, 3000


def stuck_card(position: Position) -> Card | None:
    """The first card that is proved never to leave the reserve, in a game that has only one."""
    reserve, *others = position.rules.reserves
    if others or not (cards := position[reserve]):
        return None
    if (fewest := _fewest_in_reserves(position)) is not None:
        return cards[fewest - 1] if fewest else None
    # The cards under one cannot help it out, so it does no harm to have them in the stock.
    for place in reversed(range(len(cards))):
        cut = position.with_piles({reserve: cards[place:], STOCK: position[STOCK] + cards[:place]})
        if is_reserve_trapped(Layout(cut), _STATES_WITH_BRIDGES):
            return cards[place]
    return None


def has_stuck_reserves(position: Position) -> bool:
    """False says nothing."""
    return is_reserve_trapped(Layout(position), _STATES) or bool(_fewest_in_reserves(position))


def _fewest_in_reserves(position: Position) -> int | None:
    """The fewest cards that any line leaves there. None if there are too many lines to try."""
    if position.rules.redeals is not None:
        # In a last pass, the search drops lines that cannot win, whatever else they could do.
        rules = replace(position.rules, redeals=None, draw_size=1, draw_shrinks=False)
        position = Position(rules, position.piles)
    with Search(None, MOST_BYTES) as search:
        search.start(Layout(position))
        progress = Budget().run(search, _STATES)
    return progress.fewest_in_reserve if progress.outcome == Outcome.LOST else None
