"""Whether a game has come to a dead end."""

from collections.abc import Iterator, Set

from app.engine.actions import DRAW, Move
from app.engine.cards import Card
from app.engine.legality import legal_moves, moves_from, objection
from app.engine.moves import draws, play, refilling_pile
from app.engine.piles import HOME, WASTE, Area
from app.engine.position import Position
from app.engine.rules import Runs


def is_stuck(position: Position, legal: list[Move], seen: Set[Card]) -> bool:
    """Whether the player can know that draws and tableau moves lead nowhere.

    Short of progress, draws and tableau moves do not affect each other, so they are explored apart.
    """
    if position.is_won or any(is_progress(position, move) for move in legal):
        return False
    waste_tops = set()
    for drawn in draws(position):
        if drawn[WASTE]:
            top = drawn[WASTE][-1]
            if top not in seen or _can_play_waste(drawn):
                return False
            waste_tops.add(top)
    for arranged in _arrangements(position):
        if any(is_progress(arranged, move) for move in legal_moves(arranged)):
            return False
        if any(_can_play_waste(arranged.with_piles({WASTE: (top,)})) for top in waste_tops):
            return False
    return True


def is_progress(position: Position, move: Move) -> bool:
    """Whether a card goes home, or leaves the waste or a reserve."""
    if move == DRAW:
        return False
    if move.target == HOME or move.source.area is not Area.TABLEAU:
        return True
    return refilling_pile(position, move) is not None


def _can_play_waste(position: Position) -> bool:
    targets = HOME, *position.rules.tableau
    return any(objection(position, Move(WASTE, pile)) is None for pile in targets)


def _arrangements(position: Position) -> Iterator[Position]:
    """The position, then each that moves within the tableau reach and that offers anything new."""
    queue, tableau = [position], position.rules.tableau
    met = _features(position)
    for current in queue:
        yield current
        for move in moves_from(current, tableau):
            if move.target in tableau and (new := _features(after := play(current, move)) - met):
                met |= new
                queue.append(after)


def _features(position: Position) -> set[object]:
    """Where any tail moves, a card is uncovered in one move, so mixtures of such moves add nothing.

    With eight piles and twins there can be millions of those mixtures.
    """
    piles = [position[pile] for pile in position.rules.tableau]
    if position.rules.runs is Runs.ANY_TAIL:
        return {cards[:1] + cards[-1:] for cards in piles}
    return {frozenset(piles)}
