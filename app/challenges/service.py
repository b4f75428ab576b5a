"""What a visitor can do with challenges."""

from typing import NamedTuple

from app.challenges import boards, challenges, tournaments
from app.challenges.boards import Listed, Scoreboard, Size
from app.challenges.challenges import Challenge
from app.challenges.tournaments import NO_TERMS, Terms
from app.contests import attempts, computer
from app.deals.service import Shortfall, fresh_deal
from app.engine.errors import Illegal
from app.engine.rules import Rules
from app.errors import NotFound, Sealed
from app.people.limits import Limit
from app.people.visitor import Visitor
from app.play import games
from app.play.games import Record, SavedGame
from app.play.service import own_game
from app.solver.asking import Asker
from app.solver.rating.levels import Level, bands_of

_LISTED_PER_PAGE = 20


class Made(NamedTuple):
    challenge: Challenge
    shortfall: Shortfall


def scoreboard(visitor: Visitor, link_id: str, size: Size = Size.PAGE) -> Scoreboard:
    """Nobody is shown the board of a tournament that has closed until it is settled."""
    with visitor.db.read() as tx:
        viewer_id = None if size is Size.SCREEN else visitor.player_id(tx)
        challenge = challenges.find(tx, link_id, viewer_id, visitor.now)
        if not challenge.awaits_settling:
            return boards.scoreboard(tx, challenge, viewer_id, visitor.now, size)
    with visitor.db.write() as tx:
        tournaments.settle(tx, challenge)
    return scoreboard(visitor, link_id, size)


def computers_game(visitor: Visitor, link_id: str) -> tuple[Challenge, computer.GameToWatch]:
    with visitor.db.read() as tx:
        challenge = challenges.find(tx, link_id, visitor.player_id(tx), visitor.now)
        return challenge, computer.game_to_watch(tx, challenge)


def own_challenges(visitor: Visitor, page: int) -> tuple[list[Listed], bool]:
    """And whether there are older ones."""
    skip = (page - 1) * _LISTED_PER_PAGE
    with visitor.db.read() as tx:
        found = boards.liveliest(tx, visitor.player_id(tx), visitor.now, _LISTED_PER_PAGE + 1, skip)
    return found[:_LISTED_PER_PAGE], len(found) > _LISTED_PER_PAGE


def is_due_a_name(visitor: Visitor) -> bool:
    """Asked once, before their first entry: a made-up name means nothing to a friend."""
    with visitor.db.read() as tx:
        player = visitor.player(tx)
        return not player or not (player.chose_name or challenges.has_entered_any(tx, player.id))


def game_to_share(visitor: Visitor, game_id: str) -> Record:
    """Refused if it cannot become a challenge."""
    record = own_game(visitor, game_id).record
    challenges.seed_to_share(record)
    return record


def from_game(
    visitor: Visitor,
    asker: Asker,
    game_id: str,
    own_name: str | None = None,
    terms: Terms = NO_TERMS,
) -> Challenge:
    """Asking again gives the same one."""
    # The figures take a replay, so they are worked out without the write lock.
    with visitor.db.read() as tx:
        saved = games.load(tx, game_id, visitor.player_id(tx), visitor.now)
        made = challenges.made_from(tx, saved.record, visitor.now)
        if made and not own_name:
            return _unless_other_terms(made, terms)
        if not made:
            challenges.seed_to_share(saved.record)
            visitor.spend(Limit.CHALLENGES)
        figures = attempts.figures_of(tx, saved)
    with visitor.db.write() as tx:
        player_id = visitor.enrol_as(tx, own_name)
        record = games.load(tx, game_id, player_id, visitor.now, lock=True).record
        if made := challenges.made_from(tx, record, visitor.now):
            return _unless_other_terms(made, terms)
        made = challenges.make_from_game(tx, record, figures, terms, visitor.now)
    computer.play_soon(visitor.db, asker, made)
    return made


def on_fresh_deal(
    visitor: Visitor,
    asker: Asker,
    rules: Rules,
    level: Level | None,
    terms: Terms = NO_TERMS,
    after: Challenge | None = None,
) -> Made:
    visitor.spend(Limit.CHALLENGES)
    seed, shortfall = fresh_deal(visitor, asker, rules, winnable=True, level=level)
    with visitor.db.write() as tx:
        maker = visitor.enrol(tx).id
        challenge = challenges.make_fresh(tx, maker, rules, seed, terms, visitor.now, after)
    computer.play_soon(visitor.db, asker, challenge)
    # A rematch that someone else made meanwhile has their deal.
    return Made(challenge, shortfall if challenge.is_own else "")


def rematch(visitor: Visitor, asker: Asker, link_id: str) -> Made:
    """A fresh deal of the same game and level, and the same one for everyone who asks."""
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        first = challenges.find(tx, link_id, player_id, visitor.now)
        made = challenges.rematch_of(tx, first, player_id, visitor.now)
    if first.is_sealed:
        raise Sealed("A rematch is for those who have won this challenge or given up.")
    if made:
        return Made(made, "")
    # An earlier release may have offered a level that this one does not.
    level = first.level if first.level in bands_of(first.rules) else None
    return on_fresh_deal(visitor, asker, first.rules, level, after=first)


def start_or_resume(visitor: Visitor, link_id: str, own_name: str | None = None) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        challenge = challenges.find(tx, link_id, player_id, visitor.now)
        game_id = attempts.game_of(tx, challenge, player_id)
        if game_id and not own_name:
            return games.load(tx, game_id, player_id, visitor.now)
    if not game_id and challenge.takes_attempts:
        visitor.spend(Limit.GAMES)
    with visitor.db.write() as tx:
        return attempts.start_or_resume(tx, challenge, visitor.enrol_as(tx, own_name), visitor.now)


def resign(visitor: Visitor, link_id: str) -> SavedGame:
    """Their game goes on, unranked."""
    with visitor.db.write() as tx:
        player_id = visitor.player_id(tx, lock=True)
        challenge = challenges.find(tx, link_id, player_id, visitor.now)
        if not (game_id := attempts.game_of(tx, challenge, player_id)):
            raise NotFound("You have not started this challenge, so there is nothing to give up.")
        attempts.make_final(tx, game_id, visitor.now)
    return own_game(visitor, game_id)


def _unless_other_terms(made: Challenge, terms: Terms) -> Challenge:
    if terms not in (NO_TERMS, Terms(made.title, made.closes_at)):
        raise Illegal("This game is a challenge already, with another title or closing time.")
    return made
