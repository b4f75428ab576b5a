"""Bring every catalogue in line with the messages in use: `python -m app.locale.update`.

Babel does the work. Its `pybabel` command would not do, since it can be told only fixed keywords
and reads only calls: ours are the names of the refusals, and titles and names are data.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import app
from app.engine.catalogue import GAMES
from app.engine.errors import Refusal
from app.folders import LOCALE, TEMPLATES
from app.lessons.words import Words
from app.people import names
from app.web.common.languages import LANGUAGES, SOURCE_LANGUAGE

PACKAGE = LOCALE.parent
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]


def refusal_names() -> set[str]:
    # A class knows only the subclasses that have been imported.
    for module in walk_packages(app.__path__, "app."):
        import_module(module.name)
    return {kind.__name__ for kind in _family(Refusal)}


def _family(kind: type[Refusal]) -> Iterator[type[Refusal]]:
    yield kind
    for child in kind.__subclasses__():
        yield from _family(child)


def extract() -> Catalog:
    """The templates' messages, the words of refusals and lessons, and the titles and names."""
    # `trimmed` is as in app.web.common.rendering. `silent` would pass over a broken template.
    jinja_options = {"**.html": {"trimmed": "true", "silent": "false"}}
    found = {
        TEMPLATES: extract_from_dir(
            TEMPLATES, [("**.html", "jinja2")], jinja_options, DEFAULT_KEYWORDS
        ),
        PACKAGE: extract_from_dir(
            PACKAGE,
            [("**.py", "python")],
            keywords=dict.fromkeys([*refusal_names(), Words.__name__]),
        ),
    }
    messages = Catalog()
    for folder, entries in found.items():
        for file, line, message, _comments, context in entries:
            messages.add(message, locations=[(f"{folder.name}/{file}", line)], context=context)
    for rules in GAMES.values():
        messages.add(rules.title, locations=[("app/engine/catalogue.py", 1)])
    for part in names.PARTS:
        messages.add(part, locations=[("app/people/names.py", 1)], context=names.CONTEXT)
    return messages


def update(path: Path, messages: Catalog) -> Catalog:
    """Add the new messages to a .po file, empty, and drop those no longer in use."""
    catalogue = Catalog(path.stem, project="Kabale", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return catalogue


def gaps(catalogue: Catalog) -> list[str]:
    """The English of each message that a player would not see translated."""
    # Babel's own count takes a plural for translated as soon as one of its forms is.
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string or "")))
    ]


def forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    """Babel holds a plain message as a string, and one with plurals as a sequence."""
    return [text] if isinstance(text, str) else list(text)


def main() -> None:
    messages = extract()
    for language in TRANSLATED:
        missing = gaps(update(LOCALE / f"{language}.po", messages))
        print(f"{language}.po: {len(missing)} of {len(messages)} messages need translating")


if __name__ == "__main__":
    main()
