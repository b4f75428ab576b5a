"""The languages of the site, and choosing one for a browser."""

from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel import negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from werkzeug.http import parse_accept_header

from app.folders import LOCALE

SOURCE_LANGUAGE = "en"
LANGUAGES = {"en": "English", "da": "Dansk", "ca": "Català"}

# Several times what any browser sends.
_LONGEST_WISH_LIST = 500


@lru_cache
def negotiate(accept_language: str) -> str:
    """Werkzeug's own `best_match` would put an exact "en" before a preferred "da-DK"."""
    wishes = parse_accept_header(accept_language[:_LONGEST_WISH_LIST])
    tags = [tag.lower().replace("_", "-") for tag, weight in wishes if weight]
    return negotiate_locale(tags, LANGUAGES, sep="-", aliases={}) or SOURCE_LANGUAGE


@cache
def translations(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step to forget."""
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALE / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
