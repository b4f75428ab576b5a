"""What a move of a win is for: the moves soon after it that it makes possible."""

from collections.abc import Iterator
from itertools import islice

from app.engine.actions import DRAW
from app.engine.moves import play_line
from app.engine.piles import WASTE, Area
from app.engine.position import Position
from app.solver.reasons.reason import Gain, Sequel
from app.solver.reasons.steps import Line, steps_of

# Any later, and a player would not see the connection.
_SOON = 4


def sequels(position: Position, win: Line, number: int) -> Iterator[Sequel]:
    """Of the move with that number, from 1."""
    start, rest = play_line(position, win[: number - 1])[-1], win[number - 1 :]
    first, *later = islice(steps_of(start, rest), 1 + _SOON)
    source = first.move.source
    under, in_tableau = start[source][: -first.move.size][-1:], source.area is Area.TABLEAU
    for step in later:
        # After a draw, it is the draw that brought the card up.
        is_drawn = source == WASTE and DRAW in rest[: step.number]
        if under == (step.card,) and not is_drawn:
            gain = Gain.UNCOVERS
        elif step.host == first.card and not in_tableau:
            gain = Gain.HOLDS
        elif step.fills_a_space and step.move.target == source and not under:
            gain = Gain.LEAVES_A_SPACE
        elif first.goes_home and step.goes_home and step.card.suit == first.card.suit:
            gain = Gain.LEADS_HOME
        else:
            continue
        yield Sequel(gain, step.card, number - 1 + step.number)
