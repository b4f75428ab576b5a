"""Watching over a player's shoulder."""

from enum import StrEnum

from app.engine.game import Game
from app.engine.moves import play_line
from app.help.helped import game_to_help, note_help
from app.help.verdicts import Verdicts
from app.people.visitor import Visitor
from app.solver.analysis import Verdict
from app.solver.asking import Asker
from app.solver.queue import SHORT_TURN_SECONDS

# A short turn, so that the coach never waits behind a long search.
_SECONDS = SHORT_TURN_SECONDS
# The page asks again if that is not enough.
_LONGEST_WAIT = 0.3


class Word(StrEnum):
    NOT_YET = "not-yet"
    NOTHING = "nothing"
    LAST_MOVE_LOST = "last-move-lost"
    # Play overtook the question about that move, or it was not decided.
    A_MOVE_LOST = "a-move-lost"


def word(visitor: Visitor, asker: Asker, game_id: str, step: int) -> Word:
    """Its silence about a position that is proved winnable is help too."""
    saved = game_to_help(visitor, game_id, step)
    verdicts, game = Verdicts(visitor, asker.at_most(_LONGEST_WAIT), saved), saved.game
    if (now := verdicts.ask(game.position, _SECONDS)) is None:
        return Word.NOT_YET
    if now.line:
        verdicts.analyse(game.position, _SECONDS)
    said = _blame(verdicts, game) if now.verdict is Verdict.LOST and game.past else Word.NOTHING
    if now.line or said in (Word.LAST_MOVE_LOST, Word.A_MOVE_LOST):
        note_help(visitor, saved.record)
    return said


def _blame(verdicts: Verdicts, game: Game) -> Word:
    """No move is blamed in a deal that was never known to be winnable."""
    path = play_line(game.opening, game.line())
    for index in dict.fromkeys([len(path) - 2, max(verdicts.last_known_win(path), 0)]):
        if (earlier := verdicts.ask(path[index], _SECONDS)) is None:
            return Word.NOT_YET
        if earlier.verdict is Verdict.WINNABLE:
            return Word.LAST_MOVE_LOST if index == len(path) - 2 else Word.A_MOVE_LOST
    return Word.NOTHING
