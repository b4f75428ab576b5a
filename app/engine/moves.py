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
    return turn_cards(position) if move == DRAW else _transfer(position, move)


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
    kept, turned = stock[: -rules.draw_size], stock[-rules.draw_size :]
    return position.with_piles({STOCK: kept, WASTE: waste + turned[::-1]})


def draws(position: Position) -> Iterator[Position]:
    """The positions that drawing alone reaches, until the same cards come round."""
    visited = set()
    while objection(position, DRAW) is None:
        position = turn_cards(position)
        if position[WASTE] in visited:
            return
        visited.add(position[WASTE])
        yield position


def _transfer(position: Position, move: Move) -> Position:
    target = landing_pile(position, move)
    left, lifted = position[move.source][: -move.size], position[move.source][-move.size :]
    changed = {move.source: left, target: position[target] + lifted}
    if not left and move.source.area is Area.TABLEAU and position.rules.spaces is Spaces.REFILLED:
        for reserve in position.rules.reserves:
            if cards := position[reserve]:
                changed |= {move.source: cards[-1:], reserve: cards[:-1]}
                break
    return position.with_piles(changed)
