"""The names of players: reading one that was typed, and making one up."""

import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from contextvars import ContextVar
from gettext import NullTranslations
from html import escape

import regex

from app.engine.errors import Unreadable

MAX_LENGTH = 24
# One character as a reader sees it can be any number of code points.
MAX_BYTES = 512

_ADJECTIVES = (
    "Amber Bold Breezy Bright Calm Cheery Clever Cosy Dapper Eager Gentle Jolly "
    "Keen Kind Lucky Mellow Merry Nimble Patient Plucky Quiet Steady Sunny Witty"
)
_ANIMALS = (
    "Badger Beaver Crane Dolphin Eider Falcon Finch Fox Hare Hedgehog Heron Lark "
    "Lynx Marten Otter Owl Puffin Robin Seal Squirrel Stork Swan Tern Wren"
)
_ORDER = "%(adjective)s %(animal)s %(number)s"
# What a catalogue needs to translate a generated name, and the gettext context that it is under.
PARTS, CONTEXT = (_ORDER, *_ADJECTIVES.split(), *_ANIMALS.split()), "name"
# The language of the page that is being rendered.
reader: ContextVar[NullTranslations] = ContextVar("reader")

# Invisible, but needed: the joiners in some scripts and emoji, the tags in some flags.
_ALLOWED_FORMAT_CHARACTERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_GENERATED = regex.compile(r"\w+ \w+ \d+")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800 ]")
_GRAPHEME = regex.compile(r"\X")


class GeneratedName(str):
    """English as a string, and so in the database, the API and commands.

    Jinja asks for `__html__`, so every page shows it in its reader's language without being told.
    """

    def __html__(self) -> str:
        return escape(self.in_language(reader.get()))

    def in_language(self, language: NullTranslations) -> str:
        adjective, animal, number = self.split()
        order, adjective, animal = (
            language.pgettext(CONTEXT, part) for part in (_ORDER, adjective, animal)
        )
        return order % {"adjective": adjective, "animal": animal, "number": number}


def stored_name(name: str, is_chosen: bool) -> str:
    return name if is_chosen or not _GENERATED.fullmatch(name) else GeneratedName(name)


def forms_of(name: str) -> list[str]:
    """As it is stored, and as the present reader sees it."""
    language = reader.get(None)
    if language and isinstance(name, GeneratedName):
        return [name, name.in_language(language)]
    return [name]


def read_name(text: str, longest: int = MAX_LENGTH, most_bytes: int = MAX_BYTES) -> str:
    name = " ".join(text.split())
    # Normalising a long run of accents is slow, and normalising can add bytes.
    _require_small(name, longest, most_bytes)
    name = unicodedata.normalize("NFC", name)
    _require_small(name, longest, most_bytes)
    if any(_is_control(letter) for letter in set(text.strip())):
        raise Unreadable("A name cannot hold control or direction-changing characters.")
    if not any(_is_visible(letter) for letter in name):
        raise Unreadable("A name cannot be empty.")
    if len(_GRAPHEME.findall(name)) > longest:
        raise Unreadable("A name has at most %(number)s characters.", number=longest)
    return name


def generated_name() -> GeneratedName:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return GeneratedName(f"{adjective} {animal} {10 + secrets.randbelow(90)}")


def folded(text: str) -> str:
    """For a search in any letter case. SQLite folds the case of ASCII letters only."""
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


def read_optional_name(text: str) -> str | None:
    return read_name(text) if text.strip() else None


def namesakes(names: Mapping[int, str]) -> dict[int, int]:
    """By player id, a number for each whose name looks like another's: 1, 2… in the order given."""
    alike = defaultdict(list)
    for player_id, name in names.items():
        alike[_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).casefold()].append(player_id)
    shared = (group for group in alike.values() if len(group) > 1)
    return {player_id: n for group in shared for n, player_id in enumerate(group, start=1)}


def _require_small(name: str, longest: int, most_bytes: int) -> None:
    if len(name.encode(errors="surrogatepass")) > most_bytes:
        raise Unreadable(
            "A name has at most %(number)s characters, which may take up %(bytes)s bytes.",
            number=longest,
            bytes=most_bytes,
        )


def _is_control(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _ALLOWED_FORMAT_CHARACTERS


def _is_visible(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category not in ("Cf", "Zs", "Mn", "Me") and letter not in _BLANK_LETTERS
