"""What a visitor can do with their games."""

from dataclasses import dataclass
from datetime import date

from app.contests import attempts, leaderboard
from app.deals import deals
from app.deals.deals import Deal
from app.deals.openings import NewGame
from app.deals.service import fresh_deal
from app.engine.actions import Action, read_action
from app.engine.deal import deal
from app.engine.game import Game, act, begin, settle
from app.people import players
from app.people.limits import Limit
from app.people.visitor import Visitor
from app.play import games, logbook, positions, unfinished
from app.play.games import Record, SavedGame
from app.play.logbook import Played
from app.solver.asking import Asker
from app.solver.queue import SolverQueue
from app.solver.tasks import ProvenDeal


@dataclass(frozen=True)
class KnownDeal:
    """What is known of a linked deal before its first move."""

    proof: ProvenDeal | None
    archived_day: date | None
    # Of the visitor's own games of it.
    best: Record | None
    unfinished: Record | None


@dataclass(frozen=True)
class ReplayStep:
    record: Record
    player_name: str
    before: Game
    # The step's action, or none at the opening.
    actions: list[Action]


def start(visitor: Visitor, asker: Asker, wanted: NewGame) -> SavedGame:
    visitor.spend(Limit.GAMES)
    winnable, level = wanted.winnable is not False, wanted.wanted_level()
    opening, seed = wanted.open(
        lambda rules: fresh_deal(visitor, asker, rules, winnable=winnable, level=level).seed
    )
    with visitor.db.write() as tx:
        return games.start(tx, visitor.enrol(tx).id, opening, visitor.now, seed=seed)


def own_game(visitor: Visitor, game_id: str) -> SavedGame:
    with visitor.db.read() as tx:
        return games.load(tx, game_id, visitor.player_id(tx), visitor.now)


def find(visitor: Visitor, game_id: str) -> tuple[Record, SavedGame | None]:
    """Anyone's game, with its cards if it is the visitor's."""
    with visitor.db.read() as tx:
        record = games.find(tx, game_id, visitor.now)
        is_own = record.player_id == visitor.player_id(tx)
        return record, games.reload(tx, record, visitor.now) if is_own else None


def take_action(
    visitor: Visitor, solver: SolverQueue, game_id: str, step: int, action: str
) -> Played:
    with games.changing(visitor.db, game_id, visitor.player_id, visitor.now) as (tx, saved):
        played = attempts.submit(tx, saved, step, read_action(action), visitor.now)
    if played.before:
        solver.drop(game_id)
    return played


def look_up_deal(visitor: Visitor, linked: Deal) -> KnownDeal:
    with visitor.db.read() as tx:
        own = games.of_deal(tx, visitor.player_id(tx), linked, visitor.now)
        played = [record for record in own if record.moves]
        return KnownDeal(
            deals.proof_of(tx, *linked),
            games.archived_day(tx, *linked, visitor.now),
            best=min(played, key=lambda it: (-it.best_score, it.helped, it.moves), default=None),
            unfinished=next((record for record in played if not record.won), None),
        )


def begin_deal(visitor: Visitor, linked: Deal) -> SavedGame:
    visitor.spend(Limit.GAMES)
    with visitor.db.write() as tx:
        return logbook.begin_deal(tx, visitor.enrol(tx).id, linked, visitor.now, first=None)


def take_first_action(visitor: Visitor, linked: Deal, action: str) -> Played:
    first, opening = read_action(action), begin(deal(*linked))
    # Tried first, so that a refused move stores neither a game nor a player.
    act(opening, logged := settle(opening, first))
    visitor.spend(Limit.GAMES)
    with visitor.db.write() as tx:
        saved = logbook.begin_deal(tx, visitor.enrol(tx).id, linked, visitor.now, logged)
        return logbook.submit(tx, saved, 0, first, visitor.now)


def unfinished_games(visitor: Visitor, page: int, dismissed_id: str) -> unfinished.UnfinishedPage:
    with visitor.db.read() as tx:
        return unfinished.page(tx, visitor.player_id(tx), visitor.now, page, dismissed_id)


def set_dismissed(visitor: Visitor, game_id: str, is_dismissed: bool) -> None:
    with visitor.db.write() as tx:
        unfinished.set_dismissed(tx, game_id, visitor.player_id(tx), is_dismissed)


def replay(visitor: Visitor, game_id: str, step: int) -> ReplayStep:
    with visitor.db.read() as tx:
        record = leaderboard.watchable(tx, game_id, visitor.player_id(tx), visitor.now)
        opening = games.reload(tx, record, visitor.now).game.opening
        step = min(max(step, 0), record.step)
        return ReplayStep(
            record,
            players.name_of(tx, record.player_id) or "",
            positions.at_step(tx, game_id, opening, max(step - 1, 0)),
            positions.logged_actions(tx, game_id, step, step),
        )
