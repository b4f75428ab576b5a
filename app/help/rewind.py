"""Taking a game back to where it could still be won."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.engine.actions import Command, Move
from app.engine.moves import play, play_line
from app.errors import Stale
from app.help.helped import game_to_help, note_help
from app.help.verdicts import Verdicts
from app.people.visitor import Visitor
from app.play import games, logbook, positions
from app.play.games import SavedGame
from app.solver.analysis import Verdict
from app.solver.asking import Asker

_SECONDS = 2.0
# Bisecting a long game then fits in a request's deadline.
_SECONDS_EACH = 0.5


@dataclass(frozen=True)
class Rewind:
    saved: SavedGame
    # Of the position asked about; of the opening when no winnable position was found.
    verdict: Verdict
    # The first move taken back, and whether it is proved to be the one that lost the game.
    move: Move | None = None
    move_lost: bool = False


def rewind(visitor: Visitor, asker: Asker, game_id: str, step: int) -> Rewind:
    """Undo to the last position known to be winnable, if that is an earlier one.

    Sent again with the same `step`, it undoes nothing more and gives its explanation again.
    """
    saved = game_to_help(visitor, game_id)
    try:
        logbook.require_step(saved.record, step)
        found = _rewind(visitor, asker, saved)
    except Stale:
        if not (repeated := _rewound_since(visitor, asker, saved, step)):
            raise
        found = repeated
    if found.move or (found.verdict is not Verdict.UNKNOWN and not saved.record.is_played_out):
        note_help(visitor, saved.record)
    return found


def undo_to(visitor: Visitor, saved: SavedGame, moves: int) -> SavedGame:
    record, now = saved.record, visitor.now

    def whose(tx: Connection) -> int:
        # A merge may have given the game another player since it was loaded.
        return games.find(tx, record.id, now).player_id

    with games.changing(visitor.db, record.id, whose, now) as (tx, current):
        logbook.require_step(current.record, record.step)
        undos = current.game.undos_to(moves)
        return logbook.append(tx, current, Command.UNDO, now, times=undos) if undos else current


def _rewind(visitor: Visitor, asker: Asker, saved: SavedGame) -> Rewind:
    verdicts = Verdicts(visitor, asker, saved)
    path = play_line(saved.game.opening, saved.game.line())
    verdict = verdicts.analyse(path[-1], _SECONDS).verdict
    if verdict is Verdict.WINNABLE:
        return Rewind(saved, verdict)

    # Every position before a winnable one is winnable too, so the path can be bisected.
    good, bad, bad_verdict = verdicts.last_known_win(path), len(path) - 1, verdict
    while bad - good > 1:
        middle = (good + bad) // 2
        found = verdicts.analyse(path[middle], _SECONDS_EACH).verdict
        if found is Verdict.WINNABLE:
            good = middle
        else:
            bad, bad_verdict = middle, found
    if good < 0:
        return Rewind(saved, bad_verdict)
    undone = undo_to(visitor, saved, good)
    assert undone.game.future
    is_that_move = len(undone.game.line()) == good
    move_lost = is_that_move and bad_verdict is Verdict.LOST
    return Rewind(undone, verdict, undone.game.future.moves[0], move_lost)


def _rewound_since(visitor: Visitor, asker: Asker, asked: SavedGame, step: int) -> Rewind | None:
    """In the log, a rewind is a series of undos that ends at a winnable position."""
    with visitor.db.read() as tx:
        # Loaded afresh, since the first request may have ended while this one was searching.
        saved = games.reload(tx, asked.record, visitor.now)
        game = saved.game
        if not game.future or not 0 <= step < game.step:
            return None
        since = positions.logged_actions(tx, saved.record.id, step + 1, game.step)
    if set(since) != {Command.UNDO}:
        return None
    move = game.future.moves[0]
    verdicts = Verdicts(visitor, asker, saved)
    # The first request stored both answers.
    here, after = (
        verdicts.analyse(position, _SECONDS_EACH).verdict
        for position in (game.position, play(game.position, move))
    )
    if here is not Verdict.WINNABLE or after is Verdict.WINNABLE:
        return None
    return Rewind(saved, after, move, move_lost=after is Verdict.LOST)
