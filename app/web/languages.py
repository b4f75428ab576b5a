"""The languages of the site, and choosing one for a browser."""

import re
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.folders import LOCALE

SOURCE_LANGUAGE = "en"
LANGUAGES = {"en": "English", "da": "Dansk", "ca": "Català"}

_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d*)?))?\s*")


@lru_cache(maxsize=256)
def negotiate(accept_language: str) -> str:
    wishes = filter(None, map(_WISH.fullmatch, accept_language.lower().split(",")))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes]
    spoken = [(code, weight) for code, weight in weighted if code in LANGUAGES and weight > 0]
    return max(spoken, key=lambda wish: wish[1])[0] if spoken else SOURCE_LANGUAGE


@cache
def translations(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step to forget."""
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALE / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
