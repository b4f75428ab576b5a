"""Jinja, set up once for each language and each set of letters on the cards."""

from datetime import date, timedelta
from functools import cache
from threading import Condition
from typing import Any, Literal

import segno
from babel.dates import format_date, format_skeleton, format_timedelta, get_day_names
from babel.lists import format_list
from babel.numbers import format_decimal
from cachetools import cached
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.clock import MINUTE, Millis
from app.clubs import clubs
from app.engine import cards, catalogue, piles
from app.engine.errors import Refusal
from app.folders import TEMPLATES
from app.people import names
from app.solver.rating.odds import odds_of
from app.web.common import assets, stamps
from app.web.common.languages import LANGUAGES, translations
from app.web.common.preferences import LETTERS
from app.web.common.urls import Urls


# With a condition, threads that arrive together wait for the first, and do not each do its work.
@cached({}, condition=Condition())
def environment(language: str, url: Urls, letters: str = "letters-english") -> Environment:
    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    env.policies |= {"ext.i18n.trimmed": True, "json.dumps_kwargs": {}}
    env.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    locale = "en_GB" if language == "en" else language
    printed_letters = str.maketrans("AJQK", LETTERS[letters])

    @cache
    def translated(message: str) -> Markup:
        return Markup(translations(language).gettext(message))

    def gettext(message: str, **values: object) -> Markup:
        """As Jinja's own, which takes five times as long, and a page has hundreds."""
        return translated(message) % values if "%" in message else translated(message)

    def format_day(day: date, length: Literal["medium", "long", "full"] = "long") -> str:
        return format_date(day, length, locale)

    def part_of_day(day: date, skeleton: str) -> str:
        """A skeleton names the parts, and the locale gives their order and the words between."""
        return format_skeleton(skeleton, day, locale=locale)

    def weekday(day: date, width: Literal["short", "wide"]) -> str:
        return str(get_day_names(width, "stand-alone", locale)[day.weekday()])

    def ago(millis: Millis) -> str:
        elapsed = timedelta(milliseconds=-max(millis, MINUTE))
        return format_timedelta(elapsed, threshold=1, add_direction=True, locale=locale)

    def any_of(choices: list[str]) -> Markup:
        return Markup(format_list([escape(choice) for choice in choices], "or", language))

    def explain(refusal: Refusal) -> Markup:
        template = escape(translations(language).gettext(refusal.template))
        return template % {name: in_words(name, value) for name, value in refusal.values.items()}

    def in_words(name: str, value: object) -> object:
        if name == "game":
            return translations(language).gettext(str(value))
        if name == "player":
            return Markup("<bdi>%s</bdi>") % value
        if isinstance(value, cards.Card):
            return words.chip(value)
        return words.rank_name(value) if isinstance(value, cards.Rank) else value

    card_names: dict[cards.Card, Markup] = {}
    env.filters |= {
        "day": format_day,
        "part_of_day": part_of_day,
        "weekday": weekday,
        "number": lambda number: format_decimal(number, locale=locale),
        "duration": duration,
        "ago": ago,
        "corner": lambda rank: rank.index.translate(printed_letters),
        "explain": explain,
        "any_of": any_of,
        "qr_svg": qr_svg,
        # For a macro that every move calls, with few possible arguments.
        "cached": cache,
        "for_each": lambda macro, items: Markup("".join(map(macro, items))),
    }
    env.globals |= {
        "_": gettext,
        "language": language,
        "LANGUAGES": LANGUAGES,
        "LETTERS": LETTERS,
        "letters_in_use": letters,
        "MAX_NAME_LENGTH": names.MAX_LENGTH,
        "MAX_CLUB_NAME_LENGTH": clubs.MAX_NAME_LENGTH,
        "catalogue": catalogue,
        "odds_of": odds_of,
        "cards": cards,
        "piles": piles,
        "url": url,
        "marks_of": stamps.marks_of,
        "stamp": stamps.write_stamp,
        "viewer": stamps.viewer,
        "card_names": card_names,
        "needed_css": assets.NEEDED,
        "static_files": assets.NAMES,
    }
    # Each import in a template copies its globals. A dict, not a ChainMap, saves a tenth of a move.
    env.make_globals = lambda extra: {**env.globals, **(extra or {})}  # type: ignore[method-assign,assignment]
    env.get_template = cached({}, condition=Condition())(env.get_template)  # type: ignore[method-assign]
    words: Any = env.get_template("common/words.html").module
    card_names |= {card: words.card_name(card) for card in cards.DECK}
    return env


def qr_svg(link: str) -> Markup:
    """Black on white in any theme, since many cameras read nothing else. It fills its box."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
