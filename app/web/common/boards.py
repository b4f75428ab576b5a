"""What the routes of every board share: whom it ranks, and its lines as the API gives them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel

from app.clubs import service as clubs
from app.clubs.clubs import Club
from app.contests.leaderboard import Among
from app.web.common.routing import Visiting


class BoardPlace(BaseModel, from_attributes=True):
    rank: int
    name: str
    score: int
    moves: int


class TimedPlace(BoardPlace):
    seconds: int


class ComputerResult(BaseModel, from_attributes=True):
    """How the computer did, seeing only what a player sees. It is not ranked."""

    score: int
    moves: int


@dataclass(frozen=True)
class Audience:
    """The club that `?club=` names, or None for everyone."""

    club: Club | None

    @property
    def among(self) -> Among:
        return self.club.member_ids if self.club else None


def _audience(visitor: Visiting, club: str = "") -> Audience:
    return Audience(clubs.find(visitor, club) if club else None)


ChosenAudience = Annotated[Audience, Depends(_audience)]
