"""How a program asks for a game: the body of an API request, or a line of a batch."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import BaseModel, Field

from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Unreadable
from app.engine.layout import Layout, read_layout
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.rating.levels import Level, read_level


class Opened(NamedTuple):
    position: Position
    # None for a layout.
    seed: str | None


class Opening(BaseModel):
    game: str = Field(description=f"One of {', '.join(GAMES)}.", examples=list(GAMES))
    rules: list[str] | None = Field(None, description="House rules.", examples=[["partial-runs"]])
    seed: str | None = Field(None, description="1 to 32 of a-z, 0-9 and -.", examples=["1"])
    layout: Layout | None = Field(None, description="Each pile's cards, bottom first.")
    redeals_used: int | None = Field(None, description="Goes with a layout.")

    def open(self, new_seed: Callable[[Rules], str] | None = None) -> Opened:
        """`new_seed` is asked if there is neither a seed nor a layout. Raises `Unreadable`."""
        rules = read_rules(self.game, self.rules or ())
        if self.layout is not None:
            if self.seed is not None:
                raise Unreadable("Give a seed or a layout, not both.")
            return Opened(read_layout(rules, self.layout, self.redeals_used or 0), None)
        if self.redeals_used:
            raise Unreadable("redeals_used goes with a layout.")
        if self.seed is not None:
            seed = read_seed(self.seed)
        elif new_seed:
            seed = new_seed(rules)
        else:
            raise Unreadable("Give either a seed or a layout.")
        return Opened(deal(rules, seed), seed)


class NewGame(Opening, coerce_numbers_to_str=True):
    """Give a seed, a layout, or neither for a new deal."""

    winnable: bool | None = Field(True, description="Whether a new deal is to be proven winnable.")
    level: str | None = Field(None, description="For a new deal: easy, medium or hard.")

    def wanted_level(self) -> Level | None:
        if self.level is None:
            return None
        if self.seed is not None or self.layout is not None or self.winnable is False:
            raise Unreadable("A level goes with a new winnable deal, not a seed or a layout.")
        return read_level(read_rules(self.game, self.rules or ()), self.level)
