"""What a page and the API both do on a player's behalf."""

from typing import Literal, NamedTuple

from app.contests import attempts, daily
from app.engine.actions import read_action
from app.engine.catalogue import read_rules
from app.engine.rules import Rules
from app.play import deals, games
from app.play.games import SavedGame
from app.play.logbook import Played
from app.solver.rating.levels import Level
from app.web.visit import Visit

# Kept back from the search for a level, to find a deal that can at least be won.
_SECONDS_FOR_ANY_WINNABLE_DEAL = 1.0

# What was not found in time. A fragment, so that it is no part of a link that gets shared.
Shortfall = Literal["", "#unrated", "#unproven"]


class FreshDeal(NamedTuple):
    seed: str
    shortfall: Shortfall = ""


def own_game(visit: Visit, game_id: str) -> SavedGame:
    with visit.db.read() as tx:
        return games.load(tx, game_id, visit.player_id(tx), visit.now)


def take_action(visit: Visit, game_id: str, step: int, action: str) -> Played:
    with games.changing(visit.db, game_id, visit.player_id, visit.now) as (tx, saved):
        played = attempts.submit(tx, saved, step, read_action(action), visit.now)
    if played.before:
        visit.services.solver.drop(game_id)
    return played


def fresh_deal(
    visit: Visit, rules: Rules, *, winnable: bool, level: Level | None = None
) -> FreshDeal:
    """Found while the player waits. Failing a level it has none, and at worst it is any shuffle."""
    if not winnable:
        return FreshDeal(deals.random_seed())
    asker, proven = visit.asker, None
    if level:
        hurried = asker.at_most(visit.patience() - _SECONDS_FOR_ANY_WINNABLE_DEAL)
        proven = deals.find(hurried.in_turns(), deals.Kind(rules, level))
    if not (proven := proven or deals.find(asker.in_turns(), deals.Kind(rules))):
        return FreshDeal(deals.random_seed(), "#unproven")
    with visit.db.write() as tx:
        deals.keep(tx, proven, dealt_at=visit.now)
    return FreshDeal(proven.seed, "" if proven.level is level else "#unrated")


def start_daily(visit: Visit, game: str, day: str | None = None) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visit.db.read() as tx:
        contest = daily.on_day(tx, read_rules(game), day, visit.now)
        player_id = visit.player_id(tx)
        if game_id := attempts.game_of(tx, contest, player_id):
            return games.load(tx, game_id, player_id, visit.now)
    with visit.db.write() as tx:
        return attempts.start_or_resume(tx, contest, visit.enrol(tx).id, visit.now)
