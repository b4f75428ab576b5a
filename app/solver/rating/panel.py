"""The simulated players who rate a deal. An easy deal has to forgive all four styles."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from app.engine.position import Position
from app.solver.rating.player import Aim, Outcome, Style, play_out

GAMES = 48


def _in_order(*aims: Aim) -> dict[Aim, float]:
    """Each aim is some thirty times as tempting as the next."""
    return {aim: 0.03**place for place, aim in enumerate(aims)}


_RESERVE_FIRST = Aim.RESERVE_HOME, Aim.RESERVE_TO_TABLEAU, Aim.OPEN_A_SPACE
_HOME_FIRST = Aim.RESERVE_HOME, Aim.TABLEAU_HOME, Aim.WASTE_HOME
_WASTE = Aim.WASTE_HOME, Aim.WASTE_TO_TABLEAU
STYLES = (
    # Digs out the reserve.
    Style(_in_order(*_RESERVE_FIRST, Aim.TABLEAU_HOME, *_WASTE, Aim.UNCOVER), 0.05, True),
    # Sends home whatever will go.
    Style(_in_order(*_HOME_FIRST, *_RESERVE_FIRST[1:], Aim.WASTE_TO_TABLEAU), 0.1, False),
    # Builds in the tableau, and keeps cards there.
    Style(_in_order(*_RESERVE_FIRST[::-1], *_WASTE, Aim.TABLEAU_HOME, Aim.UNCOVER), 0.05, False),
    # Makes any move that they notice.
    Style(dict.fromkeys(Aim, 1), 0.05, False),
)


def panel_games(opening: Position) -> Iterator[Outcome]:
    """Played one by one, as they are asked for."""
    for number, style in zip(range(GAMES), cycle(STYLES)):
        yield play_out(opening, style, Random(number))
