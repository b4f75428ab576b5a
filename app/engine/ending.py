"""The two ways a game ends: with nothing left but to send cards home, or stuck."""

from collections.abc import Iterator, Set

from app.engine.actions import DRAW, Move
from app.engine.cards import Card
from app.engine.legality import legal_moves, objection
from app.engine.moves import play, turn_cards
from app.engine.piles import HOME, WASTE, Area
from app.engine.position import Position


def finishing_line(position: Position) -> tuple[Move, ...]:
    """The foundation moves that win with every card in sight; empty if there are none."""
    if any(position.face_down_count(pile) for pile in position.piles):
        return ()
    return _line_home(position, dead_ends=set()) or ()


def is_stuck(position: Position, legal: list[Move], seen: Set[Card]) -> bool:
    """Whether the player can know that draws and tableau moves lead nowhere.

    Draws and tableau moves do not affect each other, so the two are explored apart.
    """
    if position.is_won or any(_is_progress(position, move) for move in legal):
        return False
    waste_tops = set()
    for drawn in _draws(position):
        if drawn[WASTE]:
            top = drawn[WASTE][-1]
            if top not in seen or _can_play_waste(drawn):
                return False
            waste_tops.add(top)
    for arranged in _arrangements(position):
        if any(_is_progress(arranged, move) for move in legal_moves(arranged)):
            return False
        if any(_can_play_waste(arranged.with_piles({WASTE: (top,)})) for top in waste_tops):
            return False
    return True


def _line_home(position: Position, dead_ends: set[Position]) -> tuple[Move, ...] | None:
    """A card that goes home blocks only a rival for its place, so only rivals need a second try."""
    line: list[Move] = []
    while moves := _moves_home(position):
        if not (harmless := next((m for m in moves if not _has_rival(position, m)), None)):
            break
        line.append(harmless)
        position = play(position, harmless)
    if position.is_won:
        return tuple(line)
    if position not in dead_ends:
        dead_ends.add(position)
        for move in moves:
            if (rest := _line_home(play(position, move), dead_ends)) is not None:
                return (*line, move, *rest)
    return None


def _has_rival(position: Position, move: Move) -> bool:
    """Whether another card might take this one's place: another base, or else its twin."""
    if position.base_rank is None:
        return True
    card = position[move.source][-1]
    return any(
        position.next_rank(foundation) != card.rank
        and all(home.rank != card.rank for home in position[foundation])
        for foundation in position.rules.foundations_of[card.suit]
    )


def _moves_home(position: Position) -> list[Move]:
    moves = (Move(pile, HOME) for pile in position.rules.sources)
    return [move for move in moves if objection(position, move) is None]


def _is_progress(position: Position, move: Move) -> bool:
    if move == DRAW:
        return False
    if move.target == HOME or move.source.area is not Area.TABLEAU:
        return True
    after = play(position, move)
    return any(after[reserve] != position[reserve] for reserve in position.rules.reserves)


def _can_play_waste(position: Position) -> bool:
    targets = HOME, *position.rules.tableau
    return any(objection(position, Move(WASTE, pile)) is None for pile in targets)


def _draws(position: Position) -> Iterator[Position]:
    """The positions that drawing alone reaches, until the same cards come round."""
    visited = set()
    while objection(position, DRAW) is None:
        position = turn_cards(position)
        if position[WASTE] in visited:
            return
        visited.add(position[WASTE])
        yield position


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
