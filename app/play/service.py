"""What a visitor can do with their games."""

from app.contests import attempts
from app.engine.actions import read_action
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame
from app.play.logbook import Played
from app.solver.queue import SolverQueue


def own_game(visitor: Visitor, game_id: str) -> SavedGame:
    with visitor.db.read() as tx:
        return games.load(tx, game_id, visitor.player_id(tx), visitor.now)


def take_action(
    visitor: Visitor, solver: SolverQueue, game_id: str, step: int, action: str
) -> Played:
    with games.changing(visitor.db, game_id, visitor.player_id, visitor.now) as (tx, saved):
        played = attempts.submit(tx, saved, step, read_action(action), visitor.now)
    if played.before:
        solver.drop(game_id)
    return played
