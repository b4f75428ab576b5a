"""Spells out the search's hops as the engine's moves, draws and all."""

from collections.abc import Iterable

from app.engine.actions import DRAW, Move
from app.engine.cards import Card, Rank
from app.engine.moves import play
from app.engine.piles import HOME, STOCK, WASTE, Pile
from app.engine.position import Position
from app.solver.search.state import DRAWING, TO_FOUNDATION, TO_SPACE, Hop, card_of


def spell_out(position: Position, hops: Iterable[Hop], base: Rank) -> tuple[Move, ...]:
    line = []
    for number, target in hops:
        if (number, target) == DRAWING:
            goes_on = True
            while goes_on:
                goes_on = position.rules.draw_shrinks and bool(position[STOCK])
                line.append(DRAW)
                position = play(position, DRAW)
            continue
        card = card_of(number, base)
        while card in position[STOCK] or card in position[WASTE][:-1]:
            line.append(DRAW)
            position = play(position, DRAW)
        source = _pile_of(position, card)
        size = len(position[source]) - position[source].index(card)
        line.append(Move(source, _target_pile(position, base, target), size))
        position = play(position, line[-1])
    return tuple(line)


def _target_pile(position: Position, base: Rank, target: int) -> Pile:
    if target == TO_FOUNDATION:
        return HOME
    if target == TO_SPACE:
        return next(pile for pile in position.rules.tableau if not position[pile])
    return _pile_of(position, card_of(target, base))


def _pile_of(position: Position, card: Card) -> Pile:
    return next(pile for pile, cards in position.piles.items() if card in cards)
