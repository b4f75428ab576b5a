"""What a page and the API both do on a player's behalf."""

from app.contests import attempts, daily
from app.engine.actions import read_action
from app.engine.catalogue import read_rules
from app.engine.rules import Rules
from app.play import deals, games
from app.play.games import SavedGame
from app.play.logbook import Played
from app.solver.rating.levels import Level
from app.web.visit import Visit


def own_game(visit: Visit, game_id: str) -> SavedGame:
    with visit.db.read() as tx:
        return games.load(tx, game_id, visit.player_id(tx), visit.now)


def take_action(visit: Visit, game_id: str, step: int, action: str) -> Played:
    with games.changing(visit.db, game_id, visit.player_id, visit.now) as (tx, saved):
        played = attempts.submit(tx, saved, step, read_action(action), visit.now)
    if played.before:
        visit.services.solver.drop(game_id)
    return played


def pick_seed(
    visit: Visit, rules: Rules, *, winnable: bool, level: Level | None = None, unseen: bool = False
) -> tuple[str, bool]:
    """A fresh seed, and whether it is proven winnable."""
    if winnable:
        with visit.db.read() as tx:
            player_id = visit.player_id(tx)
        kind = deals.Kind(rules, level)
        seed = deals.winnable_seed(
            visit.db, visit.asker.run, kind, player_id, visit.now, unseen=unseen
        )
        visit.services.upkeep.restock(kind)
        if seed:
            return seed, True
    return deals.random_seed(), False


def start_daily(visit: Visit, game: str, day: str | None = None) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visit.db.read() as tx:
        contest = daily.on_day(tx, read_rules(game), day, visit.now)
        player_id = visit.player_id(tx)
        if game_id := attempts.game_of(tx, contest, player_id):
            return games.load(tx, game_id, player_id, visit.now)
    with visit.db.write() as tx:
        return attempts.start_or_resume(tx, contest, visit.enrol(tx).id, visit.now)
