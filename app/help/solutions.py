"""A win from the opening, for the player to watch."""

from sqlalchemy import Connection, select

from app.engine.actions import Move, read_line, write_line
from app.engine.game import Game
from app.engine.moves import play_line
from app.help.judge import Judge
from app.help.record import note_help, require_unsealed
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.asking import Asker
from app.store.database import upsert
from app.store.tables import solutions

_SECONDS = 4.0


def prepare(visitor: Visitor, asker: Asker, saved: SavedGame) -> Verdict:
    """The line is kept with the game, so that it cannot change while it is being watched."""
    require_unsealed(saved.record)
    judge = Judge(visitor, asker, saved)
    analysis = judge.ask(saved.game.opening, _SECONDS) or UNDECIDED
    if analysis.verdict is Verdict.UNKNOWN:
        analysis = _by_way_of_the_game(judge, saved.game)
    if analysis.verdict is not Verdict.UNKNOWN:
        note_help(visitor, saved.record)
    if analysis.verdict is Verdict.WINNABLE:
        with visitor.db.write() as tx:
            games.hold(tx, saved.record.id)
            line = {"line": write_line(analysis.line)}
            row = upsert(tx, solutions).values(game_id=saved.record.id, **line)
            tx.execute(row.on_conflict_do_update(index_elements=["game_id"], set_=line))
    return analysis.verdict


def _by_way_of_the_game(judge: Judge, game: Game) -> Analysis:
    """The player's own moves, as far as a position from which a win is known."""
    path = play_line(game.opening, line := game.line())
    if (last := judge.last_known_win(path)) < 0:
        return UNDECIDED
    return Analysis(Verdict.WINNABLE, line[:last] + judge.known(path[last]).line)


def prepared(tx: Connection, game_id: str) -> tuple[Move, ...] | None:
    line = tx.scalar(select(solutions.c.line).filter_by(game_id=game_id))
    return None if line is None else read_line(line)
