"""Playing out a game that is decided. The log holds only `finish`, so these lines never change."""

from collections.abc import Iterator, Set
from functools import lru_cache

from app.engine.actions import DRAW, Move
from app.engine.cards import Card, Rank
from app.engine.legality import objection
from app.engine.moves import draws, transfer
from app.engine.piles import HOME, STOCK, WASTE
from app.engine.position import Position


def finishing_line(position: Position, seen: Set[Card]) -> tuple[Move, ...]:
    """The moves that win with no more thought; empty if there are none.

    Nothing is tried while a card is unseen, so the answer tells nothing about such a card.
    """
    if len(seen) < len(position.rules.cards):
        return ()
    return _line_from(position)


# A move asks twice: for its record, and for its table.
@lru_cache(maxsize=64)
def _line_from(position: Position) -> tuple[Move, ...]:
    if _buries_its_own_suit(position):
        return ()
    all_face_up = not any(position.face_down_count(pile) for pile in position.piles)
    return (all_face_up and _line_home(position, dead_ends=set())) or _line_with_draws(position)


def _buries_its_own_suit(position: Position) -> bool:
    """A quick no: a card must go home before one that lies on it, which can leave no other way."""
    rules, base = position.rules, position.base_rank
    if rules.refills or rules.decks > 1 or base is None:
        return False
    for pile in (*rules.reserves, WASTE) if position.redeals_left == 0 else rules.reserves:
        turn_below: dict[str, int] = {}
        for card in position[pile]:
            turn = (card.rank - base) % len(Rank)
            if turn > turn_below.get(card.suit, turn):
                return True
            turn_below[card.suit] = turn
    return False


def _line_with_draws(position: Position) -> tuple[Move, ...]:
    """Sends home the first card that can go, or else draws until one can."""
    line: list[Move] = []
    while not position.is_won:
        if move := next(_moves_home(position), None):
            line.append(move)
            position = transfer(position, move)
            continue
        if not any(map(position.home_of, position[WASTE] + position[STOCK])):
            return ()
        for drawn in draws(position):
            line.append(DRAW)
            if drawn[WASTE] and drawn.home_of(drawn[WASTE][-1]):
                position = drawn
                break
        else:
            return ()
    return tuple(line)


def _line_home(position: Position, dead_ends: set[Position]) -> tuple[Move, ...] | None:
    """A card that goes home blocks only a rival for its place, so only rivals need a second try."""
    line: list[Move] = []
    while moves := list(_moves_home(position)):
        if not (harmless := next((m for m in moves if not _has_rival(position, m)), None)):
            break
        line.append(harmless)
        position = transfer(position, harmless)
    if position.is_won:
        return tuple(line)
    if position not in dead_ends:
        dead_ends.add(position)
        for move in moves:
            if (rest := _line_home(transfer(position, move), dead_ends)) is not None:
                return (*line, move, *rest)
    return None


def _has_rival(position: Position, move: Move) -> bool:
    """Whether another card might take this one's place: another base, or else its twin."""
    card = position[move.source][-1]
    return any(
        position.next_rank(foundation) != card.rank
        and all(home.rank != card.rank for home in position[foundation])
        for foundation in position.rules.foundations_of[card.suit]
    )


def _moves_home(position: Position) -> Iterator[Move]:
    for pile in position.rules.sources:
        is_wanted = (cards := position.piles[pile]) and position.home_of(cards[-1])
        if is_wanted and objection(position, move := Move(pile, HOME)) is None:
            yield move
