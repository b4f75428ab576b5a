"""A device's preferences. They live in a cookie, so a visitor can have them without playing."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from app.web.common.languages import LANGUAGES

# Each word becomes a class on the page's root element.
SWITCHES = (
    *("large-print", "left-handed", "four-colour", "always-ask"),
    *("auto-collect", "coach", "clock", "no-shortcuts", "sound", "vibration"),
)
# One of each at most. The green felt and the red back need no word.
FELTS = ("felt-blue", "felt-wine", "felt-slate")
BACKS = ("back-blue", "back-black")
# What stands for the ace, the jack, the queen and the king.
LETTERS = {"letters-english": "AJQK", "letters-danish": "EBDK"}


@dataclass(frozen=True)
class Preferences:
    # None follows the browser.
    language: str | None
    switches: tuple[str, ...]
    felt: str | None
    card_back: str | None
    # None follows the language.
    letters: str | None

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.switches, self.felt, self.card_back, self.letters)))

    def __str__(self) -> str:
        return ".".join(filter(None, (self.language, *self.options)))


@lru_cache
def in_cookie(text: str) -> Preferences:
    return read_preferences(text.split("."))


def read_preferences(words: Iterable[str | None]) -> Preferences:
    given = set(words)

    def one_of(choices: Iterable[str]) -> str | None:
        return next((choice for choice in choices if choice in given), None)

    return Preferences(
        language=one_of(LANGUAGES),
        switches=tuple(switch for switch in SWITCHES if switch in given),
        felt=one_of(FELTS),
        card_back=one_of(BACKS),
        letters=one_of(LETTERS),
    )
