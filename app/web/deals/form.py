"""What a player has chosen on the new-deal form, which travels from page to page in the address."""

from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from app.deals.level_choice import LevelChoice
from app.engine.catalogue import (
    HOUSE_RULES,
    MAIN_GAMES,
    house_rule_tokens,
    house_rules_for,
    read_rules,
)
from app.engine.rules import Rules
from app.engine.typed import tidy


class Choices(BaseModel):
    game: str = MAIN_GAMES[0].name
    rules: tuple[str, ...] = ()
    # House rules that were ticked under another game. They come back with a game that takes them.
    set_aside: tuple[str, ...] = ()
    level: Annotated[LevelChoice | None, BeforeValidator(lambda text: tidy(text or "") or None)] = (
        None
    )
    # What forms sent before there were levels. `level` goes before it.
    winnable: bool | None = None
    seed: str = ""

    def level_or(self, remembered: LevelChoice) -> LevelChoice:
        if self.level or self.winnable is None:
            return self.level or remembered
        if not self.winnable:
            return LevelChoice.ANY
        return LevelChoice.EASY if remembered is LevelChoice.ANY else remembered

    @cached_property
    def unsuitable(self) -> list[str]:
        suitable = house_rules_for(read_rules(self.game).name)
        return sorted(self._tokens.intersection(HOUSE_RULES).difference(suitable))

    @cached_property
    def chosen(self) -> Rules:
        return read_rules(self.game, self._tokens.difference(self.unsuitable))

    @property
    def query(self) -> dict[str, str]:
        return {
            "game": self.game,
            "rules": ",".join(sorted(self._tokens)),
            "level": self.level or "",
            "winnable": "" if self.winnable is None else str(self.winnable).lower(),
            "seed": self.seed,
        }

    @property
    def _tokens(self) -> set[str]:
        return house_rule_tokens(self.rules + self.set_aside)


class Order(Choices):
    """The form, sent to be dealt."""

    game: str
    # Whether to ask first when a seed or link overrules another choice. Scripts leave it out.
    ask: bool = False


class LanguageSwitch(Choices):
    language: str
