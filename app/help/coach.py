"""Watching over a player's shoulder."""

from enum import StrEnum

from app.engine.game import Game
from app.engine.moves import play_line
from app.help.judge import Judge
from app.help.record import note_help, require_unsealed
from app.people.visitor import Visitor
from app.play.games import SavedGame
from app.solver.analysis import Verdict
from app.solver.asking import Asker
from app.solver.queue import SHORT_TURN_SECONDS

# A short turn, so that the coach never waits behind a long search.
_SECONDS = SHORT_TURN_SECONDS


class Word(StrEnum):
    NOT_YET = "not-yet"
    NOTHING = "nothing"
    LAST_MOVE_LOST = "last-move-lost"
    # Play overtook the question about that move, or it was not decided.
    A_MOVE_LOST = "a-move-lost"


def word_on(visitor: Visitor, asker: Asker, saved: SavedGame) -> Word:
    """Its silence about a position that is proved winnable is help too."""
    require_unsealed(saved.record)
    judge, game = Judge(visitor, asker, saved), saved.game
    if (now := judge.ask(game.position, _SECONDS)) is None:
        return Word.NOT_YET
    if now.line:
        judge.analyse(game.position, _SECONDS)
    word = _blame(judge, game) if now.verdict is Verdict.LOST and game.past else Word.NOTHING
    if now.line or word in (Word.LAST_MOVE_LOST, Word.A_MOVE_LOST):
        note_help(visitor, saved.record)
    return word


def _blame(judge: Judge, game: Game) -> Word:
    """No move is blamed in a deal that was never known to be winnable."""
    path = play_line(game.opening, game.line())
    if judge.last_known_win(path) == len(path) - 2:
        return Word.LAST_MOVE_LOST
    for index in dict.fromkeys([len(path) - 2, max(judge.last_known_win(path), 0)]):
        if (earlier := judge.ask(path[index], _SECONDS)) is None:
            return Word.NOT_YET
        if earlier.verdict is Verdict.WINNABLE:
            return Word.LAST_MOVE_LOST if index == len(path) - 2 else Word.A_MOVE_LOST
    return Word.NOTHING
