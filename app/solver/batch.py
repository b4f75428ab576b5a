"""Reads a batch of deals: JSON lines, in a file saved however people save files."""

import gzip
import json
import re
import zlib
from typing import Any

from app.engine.catalogue import read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Unreadable, quoted
from app.engine.layout import read_layout
from app.engine.position import Position

GZIP_SIGNATURE = b"\x1f\x8b"
KEYS = ("game", "rules", "seed", "layout", "redeals_used")


def numbered_lines(content: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, each with the number that an editor shows for it."""
    if content.startswith(GZIP_SIGNATURE):
        try:
            content = gzip.decompress(content)
        except (OSError, EOFError, zlib.error) as error:
            raise Unreadable("The gzip data is damaged or cut short.") from error
    # A byte that is not valid spoils only its own line, and only if it is in a key we read.
    text = content.decode(json.detect_encoding(content), errors="replace")
    # Files that were joined together have a byte order mark in the middle.
    lines = re.split(r"\r?\r?\n|\r", text.replace("\ufeff", ""))
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def read_position(line: str) -> Position:
    """Raises `Unreadable` with the cause."""
    record = _read_record(line)
    if "game" not in record:
        raise Unreadable("There is no game.")
    if ("seed" in record) == ("layout" in record):
        raise Unreadable("Give either a seed or a layout.")
    rules = read_rules(_text(record["game"], "game"), _words(record.get("rules", ""), "rules"))
    redeals_used = _whole_number(record.get("redeals_used", 0), "redeals_used")
    if "seed" in record:
        if redeals_used:
            raise Unreadable("redeals_used goes with a layout, not with a seed.")
        return deal(rules, read_seed(_text(record["seed"], "seed")))
    if not isinstance(record["layout"], dict):
        raise Unreadable("layout must be an object from piles to their cards.")
    piles = {
        pile: _words(cards, f"The pile {quoted(pile)}")
        for pile, cards in record["layout"].items()
        if cards is not None
    }
    return read_layout(rules, piles, redeals_used)


def _read_record(line: str) -> dict[str, Any]:
    """The keys that we read, in lower case. A null or empty value counts as left out."""
    try:
        parsed = json.loads(line)
    except json.JSONDecodeError as error:
        raise Unreadable(
            "This is not JSON: %(cause)s (column %(column)s). Write one object on each line.",
            cause=error.msg,
            column=error.colno,
        ) from error
    except (ValueError, RecursionError) as error:
        raise Unreadable("This JSON is too deeply nested, or has too long a number.") from error
    if not isinstance(parsed, dict):
        raise Unreadable('Write one object on each line, as in {"game": "glenwood", "seed": "1"}.')
    record = {}
    for typed_key, value in parsed.items():
        key = re.sub(r"[\s-]", "_", typed_key.strip().lower())
        if key in KEYS and value not in (None, ""):
            if key in record:
                raise Unreadable("%(key)s is given twice.", key=key)
            record[key] = value
    return record


def _text(value: object, name: str) -> str:
    """A whole number counts as its digits, and spreadsheets write 7 as 7.0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Unreadable("%(name)s must be text.", name=name)
    return str(value)


def _words(value: object, name: str) -> str:
    words = value if isinstance(value, list) else [value]
    if not all(isinstance(word, str) for word in words):
        raise Unreadable("%(name)s must be text or a list of texts.", name=name)
    return ",".join(map(str, words))


def _whole_number(value: object, name: str) -> int:
    try:
        return int(_text(value, name))
    except (Unreadable, ValueError) as error:
        raise Unreadable("%(name)s must be a whole number.", name=name) from error
