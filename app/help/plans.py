"""The start of a winning line as a person would tell it: the next card, and why."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import takewhile

from app.engine.actions import DRAW, Move
from app.engine.cards import Card
from app.engine.game import Game, act
from app.engine.legality import moves_from
from app.engine.moves import draws, play
from app.engine.piles import WASTE, Area, Pile
from app.engine.position import Position
from app.engine.view import Placement, Shown, placement


class Point(StrEnum):
    FREES_A_RESERVE_CARD = "frees"
    OPENS_A_SPACE = "opens"
    UNCOVERS_A_RESERVE_CARD = "uncovers"
    SHIFTS_THE_COUNT = "shifts"


@dataclass(frozen=True)
class Plan:
    draws: int
    # None for a card that the player has never seen, which is not named until it turns up.
    then: Placement | None
    pile: Pile
    onto: Shown | None
    point: Point | None


def plan_of(game: Game, line: tuple[Move, ...]) -> Plan:
    count = len(list(takewhile(DRAW.__eq__, line)))
    drawn, move = reduce(act, line[:count], game), line[count]
    then = placement(drawn, move)
    is_seen = drawn.position[move.source][-move.size] in game.seen
    point = _point(drawn.position, move)
    return Plan(count, then if is_seen else None, then.pile, then.onto, point)


def _point(before: Position, move: Move) -> Point | None:
    """Judged by face-up cards alone."""
    if before.base_rank is None:
        return None
    after, reserves = play(before, move), before.rules.reserves
    if move.source.area is Area.RESERVES:
        return Point.UNCOVERS_A_RESERVE_CARD if after[move.source] else None
    if any(after[reserve] != before[reserve] for reserve in reserves):
        return Point.FREES_A_RESERVE_CARD
    if move.source.area is Area.TABLEAU and _spaces(after) > _spaces(before):
        return Point.OPENS_A_SPACE
    if _playable_reserves(after) - _playable_reserves(before):
        return Point.FREES_A_RESERVE_CARD
    brings_up_others = move.source == WASTE and _within_reach(after) - _within_reach(before)
    return Point.SHIFTS_THE_COUNT if brings_up_others and before.draw_size > 1 else None


def _playable_reserves(position: Position) -> set[Pile]:
    return {move.source for move in moves_from(position, position.rules.reserves)}


def _within_reach(position: Position) -> set[Card]:
    return {card for drawn in draws(position) for card in drawn[WASTE][-1:]}


def _spaces(position: Position) -> int:
    return sum(not position[pile] for pile in position.rules.tableau)
