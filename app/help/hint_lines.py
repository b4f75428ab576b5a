"""The line of moves that a game's hints keep to: the one on record, or else a new one."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import select

from app.help.verdicts import Verdicts, keep_proof
from app.people.limits import TooMany
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame
from app.solver.advice import Advice, Advise, along_win
from app.solver.analysis import Verdict
from app.solver.asking import Asker
from app.solver.hint_line import HintLine, NextStretch
from app.store import tables
from app.store.database import upsert

_SECONDS = 2.0


class Ahead(NamedTuple):
    verdict: Verdict
    # None if there is no hint.
    next: NextStretch | None = None


def ahead(visitor: Visitor, asker: Asker, saved: SavedGame, verdicts: Verdicts) -> Ahead:
    game = saved.game
    known = verdicts.recall(game.position)
    if known.verdict is Verdict.LOST or game.position.is_won:
        return Ahead(known.verdict)
    hint_line = _on_record(visitor, saved)
    # A win may have been found since it was chosen, which it would leave.
    is_safe = hint_line and (
        not known.line or verdicts.known(hint_line.end).verdict is Verdict.WINNABLE
    )
    if hint_line and is_safe and (kept := hint_line.next_in(game)):
        return Ahead(known.verdict, kept)
    task = Advise(game.position, game.seen, known.line, _SECONDS)
    if not (advice := _ask(visitor, asker, saved, verdicts, task)):
        if not known.line:
            return Ahead(Verdict.UNKNOWN)
        advice = along_win(game.position, game.seen, known.line)
    chosen = advice.hint_line
    return Ahead(advice.analysis.verdict, chosen.next_in(game) if chosen else None)


def _on_record(visitor: Visitor, saved: SavedGame) -> HintLine | None:
    with visitor.db.read() as tx:
        stored = tx.scalar(select(tables.hint_lines.c.hint_line).filter_by(game_id=saved.record.id))
    return HintLine.from_json(saved.record.rules, stored) if stored else None


def _ask(
    visitor: Visitor, asker: Asker, saved: SavedGame, verdicts: Verdicts, task: Advise
) -> Advice | None:
    """None if there is no answer yet. A known win needs none, so then nobody is refused."""
    try:
        asker.share.require_some_left()
    except TooMany:
        if task.win:
            return None
        raise
    keep = partial(_keep, visitor, saved, verdicts)
    return asker.wait_for(asker.ask(task, saved.record.id, keep))


def _keep(visitor: Visitor, saved: SavedGame, verdicts: Verdicts, advice: Advice) -> None:
    game_id, position = saved.record.id, saved.game.position
    if advice.analysis.verdict is Verdict.LOST:
        verdicts.keep(position, _SECONDS, advice.analysis)
    with visitor.db.write() as tx:
        games.hold(tx, game_id)
        # An answer that play has overtaken must not replace the line of a later hint.
        step = tx.scalar(select(tables.games.c.step).filter_by(id=game_id))
        if not advice.hint_line or step != saved.record.step:
            return
        hint_line = {"hint_line": advice.hint_line.to_json()}
        row = upsert(tx, tables.hint_lines).values(game_id=game_id, **hint_line)
        tx.execute(row.on_conflict_do_update(index_elements=["game_id"], set_=hint_line))
        if advice.analysis.line:
            keep_proof(tx, game_id, position, advice.analysis.line)
