"""The bodies of the JSON API. Their docstrings and descriptions are its OpenAPI text."""

from datetime import date
from typing import Self

from pydantic import BaseModel, Field, StrictBool, StrictInt

from app.deals.openings import Opening
from app.engine.layout import Layout, write_layout
from app.engine.view import Status, view
from app.play.games import SavedGame
from app.reviews.reviews import Report
from app.solver.analysis import Verdict
from app.solver.rating.levels import Level
from app.solver.review import odds


class NewGame(Opening, coerce_numbers_to_str=True):
    """Give a seed, a layout, or neither for a new deal."""

    winnable: bool | None = Field(True, description="Whether a new deal is to be proven winnable.")
    level: str | None = Field(None, description="For a new deal: easy, medium or hard.")


class NewAction(BaseModel):
    step: StrictInt = Field(description="The step at which the action was chosen.", examples=[0])
    action: str = Field(
        description="A move, undo, redo, restart, finish or collect.", examples=["draw"]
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
            legal=[str(move) for move in seen.legal],
            can_finish=seen.can_finish,
            can_collect=seen.can_collect,
            score=seen.score,
            money=seen.money,
            status=seen.status,
            redeals_left=seen.redeals_left,
        )


class Analysis(BaseModel):
    verdict: Verdict
    hint: str | None = Field(description="The next move of a winning line.")


class LosingMove(BaseModel):
    number: int = Field(description="From 1, along the moves that lead to the position.")
    move: str
    better: str = Field(description="A move that wins from the position before it.")
    cause: odds.Cause


class Review(BaseModel):
    verdict: Verdict
    par: int | None = Field(description="The moves in the shortest win known from the opening.")
    losing_move: LosingMove | None = Field(description="Null unless a move is proved to have lost.")

    @classmethod
    def of(cls, report: Report) -> Self:
        losing_move = None
        if lost := report.losing_move:
            move, better = str(lost.move), str(lost.win[0])
            losing_move = LosingMove(number=lost.number, move=move, better=better, cause=lost.cause)
        par = None if report.par_line is None else len(report.par_line)
        return cls(verdict=report.verdict, par=par, losing_move=losing_move)


class Entry(BaseModel, from_attributes=True):
    rank: int
    name: str
    score: int
    moves: int
    seconds: int


class Leaderboard(BaseModel):
    entries: list[Entry]


class Player(BaseModel):
    name: str = Field(description="At most 24 characters, as a reader counts.", examples=["Søren"])


class Code(BaseModel):
    code: str = Field(description="A recovery code. Anyone who has it can play as you.")


class SignIn(BaseModel):
    code: str = Field(description="A recovery code. Case, spaces and hyphens do not matter.")
    merge: StrictBool | None = Field(False, description="Whether this device's games come along.")
