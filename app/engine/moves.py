"""What a move does to a position."""

from collections.abc import Iterable, Iterator

from app.engine.actions import DRAW, Move
from app.engine.legality import objection
from app.engine.piles import STOCK, WASTE, Area, Pile
from app.engine.position import Position
from app.engine.rules import Spaces


def play(position: Position, move: Move) -> Position:
    """The position after the move. Raises `Illegal` with the reason."""
    if reason := objection(position, move):
        raise reason
    return turn_cards(position) if move == DRAW else transfer(position, move)


def play_line(position: Position, line: Iterable[Move]) -> list[Position]:
    """Every position along the line, the first included."""
    positions = [position]
    for move in line:
        positions.append(play(positions[-1], move))
    return positions


def landing_pile(position: Position, move: Move) -> Pile:
    """The move's target, with `f` resolved to the foundation that takes the card."""
    if move.target.area is not Area.FOUNDATIONS:
        return move.target
    return position.home_of(position[move.source][-1]) or move.target


def turn_cards(position: Position) -> Position:
    """A draw, whether or not it is legal."""
    rules, stock, waste = position.rules, position[STOCK], position[WASTE]
    if rules.carry_over and len(stock) < rules.draw_size:
        stock, waste = waste[::-1] + stock, ()
    elif not stock:
        used = 0 if rules.redeals is None else position.redeals_used + 1
        return Position(rules, {**position.piles, STOCK: waste[::-1], WASTE: ()}, used)
    kept, turned = stock[: -position.draw_size], stock[-position.draw_size :]
    return position.with_piles({STOCK: kept, WASTE: waste + turned[::-1]})


def draws(position: Position) -> Iterator[Position]:
    """The positions that drawing alone reaches, until the same cards come round."""
    visited = set()
    while objection(position, DRAW) is None:
        position = turn_cards(position)
        if (turn := (position[WASTE], position.draw_size)) in visited:
            return
        visited.add(turn)
        yield position


def refilling_pile(position: Position, move: Move) -> Pile | None:
    """The pile whose top card fills the space that the move leaves, if there is one."""
    leaves_space = move.source.area is Area.TABLEAU and move.size == len(position[move.source])
    return next_refill(position) if leaves_space else None


def next_refill(position: Position) -> Pile | None:
    """The pile that would fill a space that opened now."""
    rules = position.rules
    if not rules.refills:
        return None
    if position.has_reserve_cards:
        return max(rules.reserves, key=lambda reserve: len(position[reserve]))
    return WASTE if rules.spaces is Spaces.REFILLED_THEN_FROM_WASTE and position[WASTE] else None


def transfer(position: Position, move: Move) -> Position:
    """Any other move than a draw, whether or not it is legal."""
    target = landing_pile(position, move)
    left, lifted = position[move.source][: -move.size], position[move.source][-move.size :]
    changed = {move.source: left, target: position[target] + lifted}
    if not left and (giver := refilling_pile(position, move)):
        changed |= {move.source: position[giver][-1:], giver: position[giver][:-1]}
    return position.with_piles(changed)
