"""Finding what belongs to a player from the tables themselves, so that no list can fall behind.

A table is a player's if it has a foreign key to `players`. Deleting the player cascades to it.
A merge and a download treat it as its `Ownership` says, or as the default does.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnElement, Table


@dataclass(frozen=True)
class Ownership:
    """Goes in a table's `info`, under this class."""

    # Whether its rows go over to the other player in a merge.
    merges: bool = True
    # Where both players have a row with the same key, the first in this order stays.
    keep_first: tuple[ColumnElement[Any], ...] = ()
    # Its name in a download. None leaves it out, and "" is the table's own name.
    download_as: str | None = ""
    # What a download tells of each row besides its own columns.
    download_with: tuple[ColumnElement[Any], ...] = ()
    # The names of the columns that a download leaves out.
    download_without: tuple[str, ...] = ()


def ownership(table: Table) -> Ownership:
    found: Ownership = table.info.get(Ownership, Ownership())
    return found


def owner_columns(owners: Table) -> list[Column[Any]]:
    """In every other table, the column that says which of these owners a row belongs to."""
    return [
        key.parent
        for table in owners.metadata.sorted_tables
        for key in table.foreign_keys
        if key.references(owners)
    ]
