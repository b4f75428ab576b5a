"""What to play next, and which bases could have won."""

from dataclasses import dataclass

from app.engine.actions import Move
from app.engine.cards import Card
from app.engine.errors import Illegal
from app.engine.legality import legal_moves
from app.engine.moves import play
from app.engine.view import Status, view
from app.help.judge import Judge
from app.help.record import note_help, require_unsealed
from app.people.visitor import Visitor
from app.play.games import SavedGame
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.asking import Asker
from app.solver.rating.panel import most_tempting

_SECONDS = 2.0
_SECONDS_FOR_A_BASE = 1.0
# A win is known by then, so the player should hardly wait for a more natural one.
_SECONDS_FOR_THE_TEMPTING_MOVE, _WAIT_FOR_THE_TEMPTING_MOVE = 0.05, 1.0


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    line: tuple[Move, ...] = ()
    # The move that most people would make, if it is proved to lose.
    trap: Move | None = None


def analyse(visitor: Visitor, asker: Asker, saved: SavedGame) -> Analysis:
    analysis = _analysis(visitor, asker, saved)
    _note_verdict(visitor, saved, analysis.verdict)
    return analysis


def advise(visitor: Visitor, asker: Asker, saved: SavedGame) -> Advice:
    advice = _advice(visitor, asker, saved)
    _note_verdict(visitor, saved, advice.verdict)
    return advice


def base_choices(visitor: Visitor, asker: Asker, saved: SavedGame) -> dict[Card, Verdict]:
    """For a game that began with a choice of base: whether each choice could have won."""
    require_unsealed(saved.record)
    opening = saved.game.opening
    if opening.base_rank is not None or view(saved.game).status is Status.PLAYING:
        raise Illegal("Base choices are compared once a game that had them is won or stuck.")
    judge = Judge(visitor, asker, saved)
    verdicts = {
        opening[move.source][-1].face: (
            judge.ask(play(opening, move), _SECONDS_FOR_A_BASE) or UNDECIDED
        ).verdict
        for move in legal_moves(opening)
    }
    decided = sum(verdict is not Verdict.UNKNOWN for verdict in verdicts.values())
    # A winner knows that their own choice could win.
    if decided > (1 if saved.record.won else 0):
        note_help(visitor, saved.record)
    return verdicts


def _analysis(visitor: Visitor, asker: Asker, saved: SavedGame) -> Analysis:
    require_unsealed(saved.record)
    return Judge(visitor, asker, saved).analyse(saved.game.position, _SECONDS)


def _note_verdict(visitor: Visitor, saved: SavedGame, verdict: Verdict) -> None:
    """The table has said so already if the game is won or stuck."""
    if verdict is not Verdict.UNKNOWN and view(saved.game).status is Status.PLAYING:
        note_help(visitor, saved.record)


def _advice(visitor: Visitor, asker: Asker, saved: SavedGame) -> Advice:
    """The line begins with the most tempting move, if that is found to win too.

    Such a move cannot be reversed, so changing lines for it never leads in circles.
    """
    analysis, position = _analysis(visitor, asker, saved), saved.game.position
    tempting = most_tempting(position)
    if not analysis.line or tempting is None or tempting == analysis.line[0]:
        return Advice(analysis.verdict, analysis.line)
    judge = Judge(visitor, asker.at_most(_WAIT_FOR_THE_TEMPTING_MOVE), saved)
    after = judge.ask(play(position, tempting), _SECONDS_FOR_THE_TEMPTING_MOVE) or UNDECIDED
    if after.verdict is Verdict.WINNABLE:
        judge.follow(position, line := (tempting, *after.line))
        return Advice(Verdict.WINNABLE, line)
    trap = tempting if after.verdict is Verdict.LOST else None
    return Advice(Verdict.WINNABLE, analysis.line, trap)
