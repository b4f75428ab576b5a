"""The names of players: reading one that was typed, and making one up."""

import secrets
import unicodedata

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
# Invisible, but needed: the joiners in some scripts and emoji, the tags in some flags.
_ALLOWED_FORMAT_CHARACTERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_GRAPHEME = regex.compile(r"\X")


def read_name(text: str) -> str:
    name = " ".join(text.split())
    # Normalising a long run of accents is slow, and normalising can add bytes.
    _require_small(name)
    name = unicodedata.normalize("NFC", name)
    _require_small(name)
    if any(_is_control(letter) for letter in set(text.strip())):
        raise Unreadable("A name cannot hold control or direction-changing characters.")
    if not any(_is_visible(letter) for letter in name):
        raise Unreadable("A name cannot be empty.")
    if len(_GRAPHEME.findall(name)) > MAX_LENGTH:
        raise Unreadable("A name has at most %(number)s characters.", number=MAX_LENGTH)
    return name


def generated_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective} {animal} {10 + secrets.randbelow(90)}"


def _require_small(name: str) -> None:
    if len(name.encode(errors="surrogatepass")) > MAX_BYTES:
        raise Unreadable(
            "A name has at most %(number)s characters, which may take up %(bytes)s bytes.",
            number=MAX_LENGTH,
            bytes=MAX_BYTES,
        )


def _is_control(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _ALLOWED_FORMAT_CHARACTERS


def _is_visible(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category not in ("Cf", "Zs", "Mn", "Me") and letter not in _BLANK_LETTERS
