"""The calls about challenges, and their bodies."""

from datetime import UTC, datetime

from pydantic import BaseModel, Field

from app.challenges import service
from app.challenges.tournaments import Terms, read_closing_time, read_title
from app.clock import Millis
from app.engine.catalogue import read_rules
from app.engine.errors import Unreadable
from app.people.visitor import Visitor
from app.solver.rating.levels import Level, read_level
from app.web.common.boards import ComputerResult, TimedPlace
from app.web.common.reply import Reply
from app.web.common.routing import Asking, Replying, Router, Visiting
from app.web.play.api import State

router = Router(prefix="/challenges")


class NewChallenge(BaseModel):
    """Give a game_id, or a game for a fresh deal."""

    game_id: str | None = Field(None, description="A game of yours with a seed that is not sealed.")
    game: str | None = Field(None, examples=["glenwood"])
    rules: list[str] | None = Field(None, description="House rules, for a fresh deal.")
    level: str | None = Field(None, description="For a fresh deal: easy, medium or hard.")
    title: str | None = Field(None, description="At most 40 characters, as a reader counts.")
    closes_at: str | None = Field(
        None, description="Makes it a tournament. ISO 8601 with an offset, within a year."
    )

    def terms(self, now: Millis) -> Terms:
        return Terms(
            None if self.title is None else read_title(self.title),
            None if self.closes_at is None else read_closing_time(self.closes_at, now),
        )


class ChallengePlace(TimedPlace):
    helped: bool = Field(description="Whether its player had the solver's help, or knew the deal.")


class ChallengeDetails(BaseModel):
    id: str
    url: str = Field(description="The link to send.")
    game: str
    rules: list[str]
    level: Level | None = Field(description="Null for a deal that was not rated.")
    title: str | None
    closes_at: datetime | None = Field(description="Null unless it is a tournament.")
    entries: list[ChallengePlace] = Field(description="The best 100.")
    winner: ChallengePlace | None = Field(description="Of a tournament that has closed.")
    computer: ComputerResult | None = Field(description="Null until it has played.")


@router.post("", status_code=201)
def make_challenge(
    visitor: Visiting, asker: Asking, reply: Replying, body: NewChallenge
) -> ChallengeDetails:
    """A game's result is the first entry, and is final. The same game gives the same challenge."""
    terms = body.terms(visitor.now)
    if body.game_id is not None:
        if body.game is not None or body.rules or body.level is not None:
            raise Unreadable("A game_id brings its own game, rules and level. Give it alone.")
        challenge = service.from_game(visitor, asker, body.game_id, terms=terms)
    elif body.game is not None:
        rules = read_rules(body.game, body.rules or ())
        level = None if body.level is None else read_level(rules, body.level)
        challenge = service.on_fresh_deal(visitor, asker, rules, level, terms).challenge
    else:
        raise Unreadable("Give either a game_id or a game.")
    return _details(visitor, reply, challenge.link_id)


@router.get("/{id}")
def read_challenge(visitor: Visiting, reply: Replying, id: str) -> ChallengeDetails:
    """Helped entries rank below all others."""
    return _details(visitor, reply, id)


@router.post("/{id}/attempt")
def start_attempt(visitor: Visiting, id: str) -> State:
    """Starts your one attempt, or resumes it. It is sealed until you win, resign or it closes."""
    return State.of(service.start_or_resume(visitor, id))


@router.post("/{id}/resign")
def resign_attempt(visitor: Visiting, id: str) -> State:
    """Your entry is final, and the game goes on unranked and unsealed."""
    return State.of(service.resign(visitor, id))


@router.post("/{id}/rematch", status_code=201)
def make_rematch(visitor: Visiting, asker: Asking, reply: Replying, id: str) -> ChallengeDetails:
    """A fresh deal of the same game and level, the same for all who ask. 403 while sealed."""
    return _details(visitor, reply, service.rematch(visitor, asker, id).challenge.link_id)


def _details(visitor: Visitor, reply: Reply, link_id: str) -> ChallengeDetails:
    scoreboard = service.scoreboard(visitor, link_id)
    challenge, winner = scoreboard.challenge, scoreboard.winner
    return ChallengeDetails(
        id=challenge.link_id,
        url=reply.browser.origin + reply.url.challenge(challenge.link_id),
        game=challenge.rules.name,
        rules=list(challenge.rules.house_rules),
        level=challenge.level,
        title=challenge.title,
        closes_at=challenge.closing_in(UTC),
        entries=[ChallengePlace.model_validate(entry) for entry in scoreboard.board.top],
        winner=ChallengePlace.model_validate(winner) if winner else None,
        computer=ComputerResult.model_validate(challenge.computer) if challenge.computer else None,
    )
