"""A device's preferences. They live in a cookie, so a visitor can have them without playing."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.web.visitor.languages import LANGUAGES

# Each becomes a class on the page's root element.
OPTIONS = ("left-handed", "four-colour", "always-ask")


@dataclass(frozen=True)
class Preferences:
    # None follows the browser.
    language: str | None
    options: tuple[str, ...]

    def __str__(self) -> str:
        """Never empty, so that choosing nothing still outranks an older cookie."""
        return ".".join(filter(None, (self.language, *self.options))) or "none"


def read_preferences(words: Iterable[str]) -> Preferences:
    given = set(words)
    return Preferences(
        language=next((code for code in LANGUAGES if code in given), None),
        options=tuple(option for option in OPTIONS if option in given),
    )
