"""Bring every catalogue in line with the messages in use: `python -m app.locale.update`."""

from collections.abc import Iterator
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import app
from app.engine.catalogue import GAMES
from app.engine.errors import Refusal
from app.folders import LOCALE, TEMPLATES
from app.web.visitor.languages import LANGUAGES, SOURCE_LANGUAGE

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
    """Every message of the templates, then the first argument of every refusal."""
    # `trimmed` is as in app.web.html.rendering. When `silent`, a broken template yields no messages.
    jinja_options = {"**.html": {"trimmed": "true", "silent": "false"}}
    found = {
        TEMPLATES: extract_from_dir(
            TEMPLATES, [("**.html", "jinja2")], jinja_options, DEFAULT_KEYWORDS
        ),
        PACKAGE: extract_from_dir(
            PACKAGE, [("**.py", "python")], keywords=dict.fromkeys(refusal_names())
        ),
    }
    messages = Catalog()
    for folder, entries in found.items():
        for file, line, message, _comments, context in entries:
            messages.add(message, locations=[(f"{folder.name}/{file}", line)], context=context)
    for rules in GAMES.values():
        messages.add(rules.title, locations=[("app/engine/catalogue.py", None)])
    return messages


def update(path: Path, messages: Catalog) -> Catalog:
    """Add the new messages to a .po file, empty, and drop those no longer in use."""
    old = path.read_text("utf-8") if path.exists() else _new_header(path.stem)
    catalogue = read_po(BytesIO(old.encode()))
    catalogue.update(messages, no_fuzzy_matching=True)
    entries = BytesIO()
    # Babel's own header has dates that change on every run, so the file keeps the one it has.
    write_po(
        entries, catalogue, width=100, omit_header=True, ignore_obsolete=True, include_lineno=False
    )
    header = old.partition("\n\n")[0].strip()
    path.write_text(f"{header}\n\n{entries.getvalue().decode().strip()}\n", "utf-8")
    return catalogue


def _new_header(language: str) -> str:
    return (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {Catalog(language).plural_forms}\\n"\n'
    )


def gaps(catalogue: Catalog) -> list[str]:
    """The English of each message that a player would not see translated."""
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
