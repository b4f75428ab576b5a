"""How hard a player wants new deals to be. It is one choice for all games, kept in a cookie."""

from enum import StrEnum

from app.engine.rules import Rules
from app.solver.rating.levels import Level, bands_of

# Never two steps away: to one who asks for Easy, any winnable deal is nearer than a Hard one.
_NEAREST = {
    Level.EASY: (Level.EASY, Level.MEDIUM),
    Level.MEDIUM: (Level.MEDIUM, Level.EASY, Level.HARD),
    Level.HARD: (Level.HARD, Level.MEDIUM),
}


class LevelChoice(StrEnum):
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
