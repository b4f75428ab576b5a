"""Reads a batch of deals: JSON lines."""

import gzip
import json
import re
import sys
import zlib
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError, field_validator, model_validator

from app.deals.openings import Opening
from app.engine.errors import Unreadable, quoted
from app.engine.position import Position
from app.errors import HostError


class BatchLine(Opening):
    """An opening as people and spreadsheets write it, which is more loosely than the API takes."""

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_spelling(cls, typed: dict[str, Any]) -> dict[str, Any]:
        """A null or empty value counts as left out."""
        record = {}
        for typed_key, value in typed.items():
            key = re.sub(r"[\s-]", "_", typed_key.strip().lower())
            if key in cls.model_fields and value not in (None, ""):
                if key in record:
                    raise Unreadable("%(key)s is given twice.", key=key)
                record[key] = value
        return record

    @field_validator("seed", mode="before")
    @classmethod
    def _whole_number_as_digits(cls, seed: Any) -> Any:
        """Spreadsheets write 7 as 7.0. Past 2**53 such a number has lost digits."""
        if type(seed) is int or (type(seed) is float and seed.is_integer() and abs(seed) < 2**53):
            return str(int(seed))
        return seed

    @field_validator("rules", mode="before")
    @classmethod
    def _one_text_as_a_list(cls, rules: Any) -> Any:
        return [rules] if isinstance(rules, str) else rules

    @field_validator("layout", mode="before")
    @classmethod
    def _lists_of_cards_as_text(cls, layout: Any) -> Any:
        if not isinstance(layout, dict):
            return layout
        return {
            pile: " ".join(map(str, cards)) if isinstance(cards, list) else cards
            for pile, cards in layout.items()
            if cards is not None
        }


def numbered_lines(file: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with the number that an editor shows for it."""
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        content = gzip.decompress(content) if file.lower().endswith(".gz") else content
        # As `json.loads` reads bytes. PowerShell saves in UTF-16.
        text = content.decode(json.detect_encoding(content))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HostError(f"{file} is damaged or cut short, or is not gzipped.") from error
    except OSError as error:
        raise HostError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise HostError(
            f"Line {number} of the batch is not UTF-8 text. Save it as UTF-8,"
            " or if it is gzipped, give it a name that ends in .gz."
        ) from error
    # A byte order mark may be anywhere, since files get joined together.
    lines = StringIO(text.replace("\ufeff", ""), newline=None)
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def read_position(line: str) -> Position:
    """Raises `Unreadable` with the cause."""
    try:
        return BatchLine.model_validate(_read_object(line)).open().position
    except ValidationError as error:
        problem = error.errors()[0]
        raise Unreadable(
            "%(name)s is not valid: %(cause)s.",
            name=quoted(".".join(map(str, problem["loc"]))),
            cause=problem["msg"],
        ) from error


def _read_object(line: str) -> dict[str, Any]:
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
    return parsed
