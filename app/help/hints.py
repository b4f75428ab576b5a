"""What to play next, told as a person would tell it: the next card, and what it gains."""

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
from app.help.verdicts import Verdicts
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.rating.panel import most_tempting

# A win is known by then, so the player should hardly wait for a more natural one.
_SECONDS_FOR_THE_TEMPTING_MOVE, _WAIT_FOR_THE_TEMPTING_MOVE = 0.05, 1.0


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    line: tuple[Move, ...] = ()
    # The move that most people would make, if it is proved to lose.
    trap: Move | None = None


class Gain(StrEnum):
    FREES_A_RESERVE_CARD = "frees"
    OPENS_A_SPACE = "opens"
    UNCOVERS_A_RESERVE_CARD = "uncovers"
    SHIFTS_THE_COUNT = "shifts"


@dataclass(frozen=True)
class NextCard:
    draws: int
    # None for a card that the player has never seen, which is not named until it turns up.
    then: Placement | None
    pile: Pile
    onto: Shown | None
    gain: Gain | None


def advise(verdicts: Verdicts, position: Position, analysis: Analysis) -> Advice:
    """The line begins with the most tempting move, if that is found to win too.

    Such a move cannot be reversed, so changing lines for it never leads in circles.
    """
    tempting = most_tempting(position)
    if not analysis.line or tempting is None or tempting == analysis.line[0]:
        return Advice(analysis.verdict, analysis.line)
    verdicts.hurry(_WAIT_FOR_THE_TEMPTING_MOVE)
    after = verdicts.ask(play(position, tempting), _SECONDS_FOR_THE_TEMPTING_MOVE) or UNDECIDED
    if after.verdict is Verdict.WINNABLE:
        verdicts.follow(position, line := (tempting, *after.line))
        return Advice(Verdict.WINNABLE, line)
    trap = tempting if after.verdict is Verdict.LOST else None
    return Advice(Verdict.WINNABLE, analysis.line, trap)


def next_card(game: Game, line: tuple[Move, ...]) -> NextCard:
    count = len(list(takewhile(DRAW.__eq__, line)))
    drawn, move = reduce(act, line[:count], game), line[count]
    then = placement(drawn, move)
    is_seen = drawn.position[move.source][-move.size] in game.seen
    gain = _gain(drawn.position, move)
    return NextCard(count, then if is_seen else None, then.pile, then.onto, gain)


def _gain(before: Position, move: Move) -> Gain | None:
    """Judged by face-up cards alone."""
    if before.base_rank is None:
        return None
    after, reserves = play(before, move), before.rules.reserves
    if move.source.area is Area.RESERVES:
        return Gain.UNCOVERS_A_RESERVE_CARD if after[move.source] else None
    if any(after[reserve] != before[reserve] for reserve in reserves):
        return Gain.FREES_A_RESERVE_CARD
    if move.source.area is Area.TABLEAU and _spaces(after) > _spaces(before):
        return Gain.OPENS_A_SPACE
    if _playable_reserves(after) - _playable_reserves(before):
        return Gain.FREES_A_RESERVE_CARD
    brings_up_others = move.source == WASTE and _within_reach(after) - _within_reach(before)
    return Gain.SHIFTS_THE_COUNT if brings_up_others and before.draw_size > 1 else None


def _playable_reserves(position: Position) -> set[Pile]:
    return {move.source for move in moves_from(position, position.rules.reserves)}


def _within_reach(position: Position) -> set[Card]:
    return {card for drawn in draws(position) for card in drawn[WASTE][-1:]}


def _spaces(position: Position) -> int:
    return sum(not position[pile] for pile in position.rules.tableau)
