"""What a page and the API both do with a challenge."""

from typing import NamedTuple

from app.contests import attempts, challenges
from app.contests.challenges import Challenge
from app.engine.rules import Rules
from app.errors import Sealed
from app.play import games
from app.play.games import SavedGame
from app.solver.rating.levels import Level, bands_of
from app.web import playing
from app.web.visit import Visit
from app.web.visitor.limits import Limit


class Made(NamedTuple):
    challenge: Challenge
    shortfall: playing.Shortfall = ""


def find(visit: Visit, link_id: str) -> Challenge:
    with visit.db.read() as tx:
        return challenges.find(tx, link_id, visit.player_id(tx), visit.now)


def from_game(visit: Visit, game_id: str) -> Challenge:
    """Asking again gives the same one."""
    # The figures take a replay, so they are worked out without the write lock.
    with visit.db.read() as tx:
        saved = games.load(tx, game_id, visit.player_id(tx), visit.now)
        if made := challenges.made_from(tx, saved.record, visit.now):
            return made
        challenges.seed_to_share(saved.record)
        visit.spend(Limit.CHALLENGES)
        figures = attempts.figures_of(tx, saved)
    with visit.db.write() as tx:
        record = games.load(tx, game_id, visit.enrol(tx).id, visit.now, lock=True).record
        made = challenges.made_from(tx, record, visit.now)
        return made or challenges.make_from_game(tx, record, figures, visit.now)


def on_fresh_deal(
    visit: Visit, rules: Rules, level: Level | None, after: Challenge | None = None
) -> Made:
    visit.spend(Limit.CHALLENGES)
    seed, shortfall = playing.fresh_deal(visit, rules, winnable=True, level=level)
    with visit.db.write() as tx:
        challenge = challenges.make_fresh(tx, visit.enrol(tx).id, rules, seed, visit.now, after)
    # A rematch that someone else made meanwhile has their deal.
    return Made(challenge, shortfall if challenge.is_own else "")


def rematch(visit: Visit, link_id: str) -> Made:
    """A fresh deal of the same game and level, and the same one for everyone who asks."""
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        first = challenges.find(tx, link_id, player_id, visit.now)
        made = challenges.rematch_of(tx, first, player_id, visit.now)
    if not first.access.seed:
        raise Sealed("A rematch is for those who have won this challenge or given up.")
    if made:
        return Made(made)
    # An earlier release may have offered a level that this one does not.
    level = first.level if first.level in bands_of(first.rules) else None
    return on_fresh_deal(visit, first.rules, level, after=first)


def start_or_resume(visit: Visit, link_id: str) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        challenge = challenges.find(tx, link_id, player_id, visit.now)
        if game_id := attempts.game_of(tx, challenge, player_id):
            return games.load(tx, game_id, player_id, visit.now)
    visit.spend(Limit.GAMES)
    with visit.db.write() as tx:
        return attempts.start_or_resume(tx, challenge, visit.enrol(tx).id, visit.now)


def resign(visit: Visit, link_id: str) -> SavedGame:
    with visit.db.write() as tx:
        device = visit.device(tx, lock=True)
        player_id = device.player.id if device else None
        challenge = challenges.find(tx, link_id, player_id, visit.now)
        game_id = challenges.resign(tx, challenge, player_id, visit.now)
    return playing.own_game(visit, game_id)
