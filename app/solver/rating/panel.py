"""The simple players who rate a deal. An easy deal has to forgive all four styles."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from app.engine.actions import Move
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.kernel.binding import Aim, Layout, Style, play_simply, tempting_move

GAMES = 48


class SimpleGame(NamedTuple):
    is_won: bool
    line: Line


def _in_order(*aims: Aim) -> dict[Aim, int]:
    """Each aim is thirty times as tempting as the next."""
    return {aim: 30**place for place, aim in enumerate(reversed(aims))}


_RESERVE_FIRST = Aim.RESERVE_HOME, Aim.RESERVE_TO_TABLEAU, Aim.OPEN_A_SPACE
_HOME_FIRST = Aim.RESERVE_HOME, Aim.TABLEAU_HOME, Aim.WASTE_HOME
_WASTE = Aim.WASTE_HOME, Aim.WASTE_TO_TABLEAU
STYLES = (
    # Digs out the reserve.
    Style(_in_order(*_RESERVE_FIRST, Aim.TABLEAU_HOME, *_WASTE, Aim.UNCOVER), 5, True),
    # Sends home whatever will go.
    Style(_in_order(*_HOME_FIRST, *_RESERVE_FIRST[1:], Aim.WASTE_TO_TABLEAU), 10, False),
    # Builds in the tableau, and keeps cards there.
    Style(_in_order(*_RESERVE_FIRST[::-1], *_WASTE, Aim.TABLEAU_HOME, Aim.UNCOVER), 5, False),
    # Makes any move that they notice.
    Style(dict.fromkeys(Aim, 1), 5, False),
)


def panel_games(opening: Position) -> Iterator[SimpleGame]:
    """Played one by one, as they are asked for."""
    layout = Layout(opening)
    for luck, style in zip(range(GAMES), cycle(STYLES)):
        yield SimpleGame(*play_simply(layout, style, luck))


def most_tempting(position: Position) -> Move | None:
    """The move that most people would make, among those that cannot be reversed."""
    return tempting_move(Layout(position))
