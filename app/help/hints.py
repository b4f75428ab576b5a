"""A hint as the table tells it: a short plan, its goal, and a move to beware of."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.game import Game, act
from app.engine.moves import play, play_line
from app.engine.piles import STOCK, WASTE
from app.engine.view import Placement, placement
from app.help.verdicts import Verdicts
from app.people.limits import TooMany
from app.solver.advice import is_all_seen
from app.solver.analysis import Verdict
from app.solver.hint_line import NextStretch
from app.solver.rating.panel import most_tempting
from app.solver.stretches import Stretch

# The hint is ready by then, so the player should hardly wait for a warning.
_SECONDS_FOR_A_TRAP, _WAIT_FOR_A_TRAP = 0.05, 1.0


class Drawing(NamedTuple):
    # The sizes of the stock and the waste after each draw, by which the page follows them.
    sizes: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class ToldPlan:
    stretch: Stretch
    is_fair: bool
    # A stretch ends where a card turns up, so these name only cards that have been seen.
    steps: tuple[Placement | Drawing, ...]
    # The move that most people would make, if it is proved to lose.
    trap: Placement | None


def tell(game: Game, ahead: NextStretch, trap: Move | None) -> ToldPlan:
    actions, steps = ahead.stretch.actions, list[Placement | Drawing]()
    for before, action in zip(accumulate(actions, act, initial=game), actions, strict=False):
        if isinstance(action, Move) and action != DRAW:
            steps.append(placement(before, action))
        else:
            draws = 1 if isinstance(action, Move) else action.times
            _, *drawn = play_line(before.position, (DRAW,) * draws)
            steps.append(Drawing(tuple((len(at[STOCK]), len(at[WASTE])) for at in drawn)))
    return ToldPlan(*ahead, tuple(steps), placement(game, trap) if trap else None)


def trap_beside(ahead: NextStretch, game: Game, verdicts: Verdicts) -> Move | None:
    """Proving a loss takes every card, so a warning could make a fair hint unfair."""
    if ahead.is_fair and not is_all_seen(game.position, game.seen):
        return None
    tempting = most_tempting(game.position)
    if tempting is None or tempting in (DRAW, ahead.stretch.line[0]):
        return None
    verdicts.hurry(_WAIT_FOR_A_TRAP)
    with suppress(TooMany):
        after = verdicts.ask(play(game.position, tempting), _SECONDS_FOR_A_TRAP)
        return tempting if after and after.verdict is Verdict.LOST else None
    return None
