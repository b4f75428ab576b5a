"""What a player has chosen on the new-deal form, which travels from page to page in the address."""

from functools import cached_property

from pydantic import BaseModel

from app.engine.catalogue import (
    HOUSE_RULES,
    MAIN_GAMES,
    house_rule_tokens,
    house_rules_for,
    read_rules,
)
from app.engine.rules import Rules


class Choices(BaseModel):
    game: str = MAIN_GAMES[0].name
    rules: tuple[str, ...] = ()
    # House rules that were ticked under another game. They come back with a game that takes them.
    set_aside: tuple[str, ...] = ()
    winnable: bool = True
    seed: str = ""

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
            "winnable": "" if self.winnable else "false",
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
