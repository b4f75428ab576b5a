"""The calls about challenges, and their bodies."""

from pydantic import BaseModel, Field

from app.challenges import challenges
from app.challenges import service as challenging
from app.contests import leaderboard
from app.engine.catalogue import read_rules
from app.engine.errors import Unreadable
from app.solver.rating.levels import Level, read_level
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.play.api import State

router = Router(prefix="/challenges")

_ENTRIES = 100


class NewChallenge(BaseModel):
    """Give a game_id, or a game for a fresh deal."""

    game_id: str | None = Field(None, description="A game of yours with a seed that is not sealed.")
    game: str | None = Field(None, examples=["glenwood"])
    rules: list[str] | None = Field(None, description="House rules, for a fresh deal.")
    level: str | None = Field(None, description="For a fresh deal: easy, medium or hard.")


class ChallengeEntry(BaseModel, from_attributes=True):
    rank: int
    name: str
    score: int
    moves: int
    seconds: int
    helped: bool = Field(description="Whether its player had the solver's help, or knew the deal.")


class Challenge(BaseModel):
    id: str
    url: str = Field(description="The link to send.")
    game: str
    rules: list[str]
    level: Level | None = Field(description="Null for a deal that was not rated.")
    entries: list[ChallengeEntry] = Field(description="The best 100.")


@router.post("", status_code=201)
def make_challenge(visit: Visiting, body: NewChallenge) -> Challenge:
    """A game's result is the first entry, and is final. The same game gives the same challenge."""
    if body.game_id is not None:
        if body.game is not None or body.rules or body.level is not None:
            raise Unreadable("A game_id brings its own game, rules and level. Give it alone.")
        return _described(visit, challenging.from_game(visit, body.game_id))
    if body.game is None:
        raise Unreadable("Give either a game_id or a game.")
    rules = read_rules(body.game, body.rules or ())
    level = None if body.level is None else read_level(rules, body.level)
    return _described(visit, challenging.on_fresh_deal(visit, visit.asker, rules, level).challenge)


@router.get("/{id}")
def read_challenge(visit: Visiting, id: str) -> Challenge:
    """Helped entries rank below all others."""
    return _described(visit, challenging.find(visit, id))


@router.post("/{id}/attempt")
def start_attempt(visit: Visiting, id: str) -> State:
    """Starts your one attempt, or resumes it. It is sealed until you win or resign."""
    return State.of(challenging.start_or_resume(visit, id))


@router.post("/{id}/resign")
def resign_attempt(visit: Visiting, id: str) -> State:
    """Your entry is final, and the game goes on unranked and unsealed."""
    return State.of(challenging.resign(visit, id))


@router.post("/{id}/rematch", status_code=201)
def make_rematch(visit: Visiting, id: str) -> Challenge:
    """A fresh deal of the same game and level, the same for all who ask. 403 while sealed."""
    return _described(visit, challenging.rematch(visit, visit.asker, id).challenge)


def _described(visit: Visit, challenge: challenges.Challenge) -> Challenge:
    with visit.db.read() as tx:
        top = leaderboard.top(tx, challenge, _ENTRIES)
    return Challenge(
        id=challenge.link_id,
        url=visit.origin + visit.url.challenge(challenge.link_id),
        game=challenge.rules.name,
        rules=list(challenge.rules.house_rules),
        level=challenge.level,
        entries=[ChallengeEntry.model_validate(entry) for entry in top],
    )
