"""A simulated player, who never undoes and goes only by the cards that are face up."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from random import Random
from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.legality import legal_moves, moves_from, objection
from app.engine.moves import play
from app.engine.piles import HOME, WASTE, Area
from app.engine.position import Position
from app.engine.stuck import is_progress


class Aim(Enum):
    """What a move is for. Each brings the end nearer, so a player cannot go round in circles."""

    RESERVE_HOME = auto()
    RESERVE_TO_TABLEAU = auto()
    OPEN_A_SPACE = auto()
    TABLEAU_HOME = auto()
    UNCOVER = auto()
    WASTE_HOME = auto()
    WASTE_TO_TABLEAU = auto()
    # With a waste card, while the reserve could still have used the space.
    SPEND_A_SPACE = auto()


_TEMPTING: list[Aim | None] = [aim for aim in Aim if aim is not Aim.SPEND_A_SPACE]


@dataclass(frozen=True)
class Style:
    # How keen the player is on each aim. An aim that is left out is never pursued.
    keenness: Mapping[Aim, float]
    # The share of choices at which they overlook everything and draw.
    slips: float
    # Whether they choose as the base the rank that they can see most of, or any.
    studies_base: bool


class Outcome(NamedTuple):
    is_won: bool
    line: tuple[Move, ...]


def play_out(position: Position, style: Style, chance: Random) -> Outcome:
    """Plays until the game is won, or the player gives up."""
    line: list[Move] = []
    # Since the last move that was not a draw: how often each size of the waste has come up.
    met: dict[int, int] = {}
    moves = legal_moves(position)
    while not position.is_won:
        move = choose(position, moves, style, chance)
        if move == DRAW:
            size = len(position[WASTE])
            met[size] = met.get(size, 0) + 1
            if met[size] > 2 or objection(position, DRAW):
                break
        made = [move]
        if move != DRAW and aim_of(position, move) is Aim.UNCOVER:
            # Left for later, the card could be covered and uncovered for ever.
            made.append(Move(move.source, HOME))
        position = reduce(play, made, position)
        line += made
        if move == DRAW:
            # A draw changes no other pile's moves, and most moves are draws.
            moves = [kept for kept in moves if kept.source != WASTE] + moves_from(position, [WASTE])
        else:
            met.clear()
            moves = legal_moves(position)
    return Outcome(position.is_won, tuple(line))


def choose(position: Position, legal: list[Move], style: Style, chance: Random) -> Move:
    if position.base_rank is None:
        return _choose_base(position, legal, style, chance)
    moves, weights = [], []
    for move in legal:
        if move != DRAW and (aim := aim_of(position, move)) and aim in style.keenness:
            moves.append(move)
            weights.append(style.keenness[aim])
    if not moves or (chance.random() < style.slips and not objection(position, DRAW)):
        return DRAW
    return chance.choices(moves, weights)[0]


def most_tempting(position: Position) -> Move | None:
    """The move that most people would make, among those that cannot be reversed."""
    if position.base_rank is None:
        return None
    moves = [move for move in legal_moves(position) if is_progress(position, move)]
    aims = {move: aim for move in moves if (aim := aim_of(position, move)) in _TEMPTING}
    return min(aims, key=lambda move: _TEMPTING.index(aims[move]), default=None)


def aim_of(position: Position, move: Move) -> Aim | None:
    """None for a move within the tableau that achieves nothing that can be seen."""
    goes_home = move.target == HOME
    if move.source.area is Area.RESERVES:
        return Aim.RESERVE_HOME if goes_home else Aim.RESERVE_TO_TABLEAU
    if move.source == WASTE:
        if goes_home:
            return Aim.WASTE_HOME
        takes_reserves_space = not position[move.target] and position.has_reserve_cards
        return Aim.SPEND_A_SPACE if takes_reserves_space else Aim.WASTE_TO_TABLEAU
    if goes_home:
        return Aim.TABLEAU_HOME
    left_behind = position[move.source][: -move.size]
    if not left_behind:
        return Aim.OPEN_A_SPACE if position[move.target] else None
    return Aim.UNCOVER if position.home_of(left_behind[-1]) else None


def _choose_base(position: Position, legal: list[Move], style: Style, chance: Random) -> Move:
    in_sight = [card.rank for card in position.face_up_cards()]

    def promise(move: Move) -> float:
        rank = position[move.source][-1].rank
        return style.studies_base * in_sight.count(rank) + chance.random()

    return max(legal, key=promise)
