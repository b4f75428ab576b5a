"""A line as a person would tell it: in short stretches, each with a goal."""

from collections.abc import Iterable, Iterator, Set
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple, Self

from app.engine.actions import DRAW, Draws, Move, drawing, read_line, write_line
from app.engine.cards import Card
from app.engine.drawing import stops
from app.engine.moves import play
from app.engine.piles import WASTE, Area
from app.engine.position import Position
from app.solver.analysis import Line

# More moves than this are hard to keep in mind. A run of draws counts as one.
LONGEST_STRETCH = 6


class Purpose(StrEnum):
    """What the last move of a stretch achieves, the most telling first."""

    WIN = auto()
    CHOOSE_THE_BASE = auto()
    EMPTY_A_RESERVE = auto()
    FREE_THE_RESERVE = auto()
    SEE_THE_STOCK = auto()
    OPEN_A_SPACE = auto()
    SEND_HOME = auto()
    SHIFT_THE_COUNT = auto()
    BUILD = auto()


# Each ends its stretch. No other move turns up a card, so no stretch goes on past a new one.
_MILESTONES = list(Purpose)[:5]


class Stretch(NamedTuple):
    goal: Purpose
    line: Line

    @property
    def actions(self) -> tuple[Move | Draws, ...]:
        return actions_of(self.line)

    def to_json(self) -> dict[str, str]:
        return {"goal": self.goal.value, "line": write_line(self.line)}

    @classmethod
    def from_json(cls, stored: dict[str, str]) -> Self:
        return cls(Purpose(stored["goal"]), read_line(stored["line"]))


def stretches_of(position: Position, seen: Set[Card], line: Line) -> tuple[Stretch, ...]:
    """Each is told from the cards that have been seen when it starts."""
    steps, stretches = list(_steps(position, set(seen), line)), []
    while steps:
        length = _length_of_first(steps)
        stretches.append(Stretch(steps[length - 1].goal, joined(steps[:length])))
        del steps[:length]
    return tuple(stretches)


def actions_of(line: Line) -> tuple[Move | Draws, ...]:
    """The line with each run of draws as one."""
    actions: list[Move | Draws] = []
    for is_draw, group in groupby(line, DRAW.__eq__):
        moves = list(group)
        actions += [drawing(len(moves))] if is_draw else moves
    return tuple(actions)


def moves_in(action: Move | Draws) -> Line:
    return (DRAW,) * action.times if isinstance(action, Draws) else (action,)


def joined(stretches: Iterable[Stretch]) -> Line:
    return tuple(move for stretch in stretches for move in stretch.line)


def _steps(position: Position, seen: set[Card], line: Line) -> Iterator[Stretch]:
    """The shortest stretches: a card's move with the draws before it, or draws to a new card."""
    moves: list[Move] = []
    for move in line:
        before, position = position, play(position, move)
        new = set(position.face_up_cards()) - seen
        seen |= new
        moves.append(move)
        if move != DRAW or new:
            yield Stretch(_purpose(before, move, position), tuple(moves))
            moves = []
    if moves:
        yield Stretch(Purpose.SEE_THE_STOCK, tuple(moves))


def _length_of_first(steps: list[Stretch]) -> int:
    """Up to the next milestone if that is near, or else to the most telling move that is."""
    goals: list[Purpose] = []
    actions = 0
    for step in steps:
        actions += len(step.actions)
        # The moves before a new card is drawn are not made for the sake of that draw.
        if goals and (actions > LONGEST_STRETCH or step.goal is Purpose.SEE_THE_STOCK):
            break
        goals.append(step.goal)
        if step.goal in _MILESTONES:
            break
    return len(goals) - goals[::-1].index(min(goals, key=list(Purpose).index))


def _purpose(before: Position, move: Move, after: Position) -> Purpose:
    """It goes by the sizes of piles, so it tells nothing about any card."""
    rules = before.rules
    if move == DRAW:
        return Purpose.SEE_THE_STOCK
    if after.is_won:
        return Purpose.WIN
    if before.base_rank is None:
        return Purpose.CHOOSE_THE_BASE
    for reserve in rules.reserves:
        if len(after[reserve]) < len(before[reserve]):
            return Purpose.FREE_THE_RESERVE if after[reserve] else Purpose.EMPTY_A_RESERVE
    goes_home = move.target.area is Area.FOUNDATIONS
    # With the reserves gone, a card that goes home seldom does so for the space that it leaves.
    if _spaces(after) > _spaces(before) and (after.has_reserve_cards or not goes_home):
        return Purpose.OPEN_A_SPACE
    if goes_home:
        return Purpose.SEND_HOME
    if move.source == WASTE and before.draw_size > 1 and stops(after).keys() - stops(before):
        return Purpose.SHIFT_THE_COUNT
    return Purpose.BUILD


def _spaces(position: Position) -> int:
    return sum(not position[pile] for pile in position.rules.tableau)
