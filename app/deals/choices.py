"""What a player has chosen for a new deal: the game, house rules, and a level or a seed."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from app.engine.catalogue import (
    HOUSE_RULES,
    MAIN_GAMES,
    house_rule_tokens,
    house_rules_for,
    read_rules,
)
from app.engine.rules import Rules
from app.engine.typed import tidy
from app.solver.rating.levels import Level, bands_of

# Never two steps away: to one who asks for Easy, any winnable deal is nearer than a Hard one.
_NEAREST = {
    Level.EASY: (Level.EASY, Level.MEDIUM),
    Level.MEDIUM: (Level.MEDIUM, Level.EASY, Level.HARD),
    Level.HARD: (Level.HARD, Level.MEDIUM),
}
_TIDIED = BeforeValidator(lambda text: tidy(text or "") or None)


class LevelChoice(StrEnum):
    """It is one choice for all games, kept in a cookie."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    # A plain shuffle, which may not be winnable.
    ANY = "any"

    def level_in(self, rules: Rules) -> Level | None:
        """The nearest level that these rules offer, if there is one."""
        nearest = () if self is LevelChoice.ANY else _NEAREST[Level(self)]
        return next((level for level in nearest if level in bands_of(rules)), None)

    def menu(self, rules: Rules) -> dict["LevelChoice", Level | None]:
        """One choice for each kind of winnable deal that these rules offer.

        This choice stands for the level that it falls back to, so that taking what a game offers
        in its place does not change what the other games deal.
        """
        dealt = {choice: choice.level_in(rules) for choice in map(LevelChoice, Level)}
        menu = {}
        for level in dict.fromkeys(dealt.values()):
            alike = [choice for choice in dealt if dealt[choice] is level]
            menu[self if self in alike else LevelChoice(level or alike[0])] = level
        return menu


def read_level_choice(text: str | None) -> LevelChoice:
    """A newcomer gets Easy."""
    return next((choice for choice in LevelChoice if choice == text), LevelChoice.EASY)


class Choices(BaseModel):
    """The new-deal form, which travels from page to page in the address."""

    game: str = MAIN_GAMES[0].name
    rules: tuple[str, ...] = ()
    # House rules that were ticked under another game. They come back with a game that takes them.
    set_aside: tuple[str, ...] = ()
    level: Annotated[LevelChoice | None, _TIDIED] = None
    # For a link that names no level.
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
            "seed": self.seed,
        }

    @property
    def _tokens(self) -> set[str]:
        return house_rule_tokens(self.rules + self.set_aside)
