"""A hint: the next stretch of the line that a game's hints keep to, and a move to beware of."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import select

from app.engine.actions import DRAW, Move
from app.engine.game import Game, act
from app.engine.moves import play, play_line
from app.engine.piles import STOCK, WASTE
from app.engine.view import Placement, placement
from app.help.verdicts import Verdicts, keep_proof, put
from app.people.limits import TooMany
from app.play import games
from app.solver.advice import Advice, Advise, HintLine, NextStretch, along_win, is_all_seen
from app.solver.analysis import Line, Verdict
from app.solver.rating.panel import most_tempting
from app.solver.stretches import Stretch, moves_in
from app.store import tables

_SECONDS = 2.0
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


def next_stretch(verdicts: Verdicts) -> tuple[Verdict, NextStretch | None]:
    """Of the line on record, or else of a new one. None if there is no hint."""
    game = verdicts.saved.game
    known = verdicts.recall(game.position)
    if known.verdict is Verdict.LOST or game.position.is_won:
        return known.verdict, None
    if hint_line := _on_record(verdicts):
        # A win may have been found since it was chosen, which it would leave.
        is_safe = not known.line or verdicts.known(hint_line.end).verdict is Verdict.WINNABLE
        if is_safe and (kept := hint_line.next_in(game)):
            return known.verdict, kept
    if not (advice := _advice(verdicts, known.line)):
        return Verdict.UNKNOWN, None
    return advice.analysis.verdict, advice.hint_line.next_in(game) if advice.hint_line else None


def tell(game: Game, ahead: NextStretch, trap: Move | None) -> ToldPlan:
    actions, steps = ahead.stretch.actions, list[Placement | Drawing]()
    for before, action in zip(accumulate(actions, act, initial=game), actions, strict=False):
        if isinstance(action, Move) and action != DRAW:
            steps.append(placement(before, action))
        else:
            _, *drawn = play_line(before.position, moves_in(action))
            steps.append(Drawing(tuple((len(at[STOCK]), len(at[WASTE])) for at in drawn)))
    return ToldPlan(*ahead, tuple(steps), placement(game, trap) if trap else None)


def trap_beside(ahead: NextStretch, verdicts: Verdicts) -> Move | None:
    """Proving a loss takes every card, so a warning could make a fair hint unfair."""
    game = verdicts.saved.game
    if ahead.is_fair and not is_all_seen(game.position, game.seen):
        return None
    tempting = most_tempting(game.position)
    if tempting is None or tempting == ahead.stretch.line[0]:
        return None
    verdicts.hurry(_WAIT_FOR_A_TRAP)
    with suppress(TooMany):
        after = verdicts.ask(play(game.position, tempting), _SECONDS_FOR_A_TRAP)
        return tempting if after and after.verdict is Verdict.LOST else None
    return None


def _on_record(verdicts: Verdicts) -> HintLine | None:
    record = verdicts.saved.record
    with verdicts.visitor.db.read() as tx:
        stored = tx.scalar(select(tables.hint_lines.c.hint_line).filter_by(game_id=record.id))
    return HintLine.from_json(record.rules, stored) if stored else None


def _advice(verdicts: Verdicts, win: Line) -> Advice | None:
    """None if there is no answer yet. A known win needs none, so then nobody is refused."""
    game = verdicts.saved.game
    task, keep = Advise(game.position, game.seen, win, _SECONDS), partial(_keep, verdicts)
    if not win:
        return verdicts.search(task, keep)
    with suppress(TooMany):
        if advice := verdicts.search(task, keep):
            return advice
    return along_win(game.position, game.seen, win)


def _keep(verdicts: Verdicts, advice: Advice) -> None:
    record, position = verdicts.saved.record, verdicts.saved.game.position
    if advice.analysis.verdict is Verdict.LOST:
        verdicts.keep(position, _SECONDS, advice.analysis)
    with verdicts.visitor.db.write() as tx:
        games.hold(tx, record.id)
        # An answer that play has overtaken must not replace the line of a later hint.
        step = tx.scalar(select(tables.games.c.step).filter_by(id=record.id))
        if advice.hint_line and step == record.step:
            put(tx, tables.hint_lines, {"game_id": record.id}, hint_line=advice.hint_line.to_json())
            if advice.analysis.line:
                keep_proof(tx, record.id, position, advice.analysis.line)
