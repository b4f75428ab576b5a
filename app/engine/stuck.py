"""Whether a game has come to a dead end."""

from collections.abc import Iterator, Set

from app.engine.actions import DRAW, Move
from app.engine.cards import Card
from app.engine.legality import legal_moves, objection
from app.engine.moves import draws, play
from app.engine.piles import HOME, WASTE, Area
from app.engine.position import Position


def is_stuck(position: Position, legal: list[Move], seen: Set[Card]) -> bool:
    """Whether the player can know that draws and tableau moves lead nowhere.

    Draws and tableau moves do not affect each other, so the two are explored apart.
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
    after = play(position, move)
    return any(after[reserve] != position[reserve] for reserve in position.rules.reserves)


def _can_play_waste(position: Position) -> bool:
    targets = HOME, *position.rules.tableau
    return any(objection(position, Move(WASTE, pile)) is None for pile in targets)


def _arrangements(position: Position) -> Iterator[Position]:
    """The position, then each that moves within the tableau reach, in any order of piles."""
    queue, tableau = [position], position.rules.tableau
    visited = {frozenset(position[pile] for pile in tableau)}
    for current in queue:
        yield current
        for move in legal_moves(current):
            if move.source in tableau and move.target in tableau:
                after = play(current, move)
                if (key := frozenset(after[pile] for pile in tableau)) not in visited:
                    visited.add(key)
                    queue.append(after)
