"""The calls that start a game, read it and play it."""

from datetime import date
from typing import Self

from pydantic import BaseModel, Field, StrictInt

from app.deals.openings import NewGame
from app.engine.layout import Layout, write_layout
from app.engine.seen_stock import write_seen_stock
from app.engine.view import Status, view
from app.play import service
from app.play.games import SavedGame
from app.solver.rating.levels import Level
from app.web.common.routing import Asking, Router, Serving, Visiting

router = Router(prefix="/games")


class NewAction(BaseModel):
    step: StrictInt = Field(description="The step at which the action was chosen.", examples=[0])
    action: str = Field(
        description="A move, draw:N, seek, undo, redo, restart, finish or collect.",
        examples=["draw"],
    )


class State(BaseModel):
    id: str
    game: str
    rules: list[str]
    seed: str | None = Field(description="Null for a layout, and while sealed.")
    daily: date | None = Field(description="The day of a daily deal.")
    challenge: str | None = Field(description="The id of the challenge that it is an entry of.")
    proven: bool = Field(description="Whether this server has proved the deal winnable.")
    level: Level | None = Field(description="Null for a deal that was not rated.")
    step: int = Field(description="Rises by one with every accepted action.")
    piles: Layout = Field(description="Each pile's cards, bottom first; ?? is face down.")
    stock_seen: str = Field(description="The stock, with ?? only for cards never seen.")
    legal: list[str] = Field(description="Every legal move.")
    can_finish: bool
    can_collect: bool = Field(description="Whether a card is safe to send home.")
    score: int
    money: int | None = Field(description="Dollars ahead or behind. Null in a game with no stake.")
    status: Status
    redeals_left: int | None = Field(description="Null if unlimited.")

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        record, seen = saved.record, view(saved.game)
        return cls(
            id=record.id,
            game=seen.rules.name,
            rules=list(seen.rules.house_rules),
            seed=record.seed,
            daily=record.daily,
            challenge=record.challenge,
            proven=record.proven,
            level=record.level,
            step=seen.step,
            piles=write_layout(seen.piles),
            stock_seen=write_seen_stock(saved.game),
            legal=[str(move) for move in seen.legal],
            can_finish=seen.can_finish,
            can_collect=seen.can_collect,
            score=seen.score,
            money=seen.money,
            status=seen.status,
            redeals_left=seen.redeals_left,
        )


@router.post("/{id}/actions")
def take_action(visitor: Visiting, services: Serving, id: str, body: NewAction) -> State:
    """A stale step gives 409. The last action again, with the step it had, is a harmless retry."""
    return State.of(service.take_action(visitor, services.solver, id, body.step, body.action).saved)


@router.post("", status_code=201)
def start_game(visitor: Visiting, asker: Asking, body: NewGame) -> State:
    """If no winnable deal is found in time, any deal is given and `proven` is false.

    If none of the level is found, `level` is null.
    """
    return State.of(service.start(visitor, asker, body))


@router.get("/{id}")
def read_game(visitor: Visiting, id: str) -> State:
    """404 to anyone but its player."""
    return State.of(service.own_game(visitor, id))
