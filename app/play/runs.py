"""How often a player wins, and how many games in a row."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, false, select, union_all

from app.play.deals import stored_level
from app.solver.rating.levels import Level
from app.store.tables import games, pruned_totals


class Result(NamedTuple):
    won: bool
    helped: bool


@dataclass(frozen=True)
class Form:
    """Of a player's games of one kind."""

    played: int = 0
    won: int = 0
    streak: int = 0
    longest_streak: int = 0


def form_of(results: list[Result]) -> Form:
    """The results are in the order that the games were started.

    A helped win neither adds to a streak nor breaks it. The last game can still be won, so it
    breaks nothing until a later one is played.
    """
    streak = longest = 0
    for number, result in enumerate(results, start=1):
        if result.won:
            streak += not result.helped
            longest = max(longest, streak)
        elif number < len(results):
            streak = 0
    return Form(len(results), sum(result.won for result in results), streak, longest)


def by_level(tx: Connection, player_id: int | None, game: str) -> dict[Level | None, Form]:
    """None stands for the deals that were not rated. Games begun from a layout are left out."""
    results = defaultdict(list)
    for level, result in _results(tx, player_id, game):
        results[level].append(result)
    return {level: form_of(results[level]) for level in (*Level, None) if level in results}


def overall(tx: Connection, player_id: int | None, game: str) -> Form:
    return form_of([result for _, result in _results(tx, player_id, game)])


def _results(tx: Connection, player_id: int | None, game: str) -> list[tuple[Level | None, Result]]:
    kept = (
        select(games.c.created_at.label("at"), games.c.level, games.c.won, games.c.helped)
        .filter_by(player_id=player_id, game=game)
        .where(games.c.moves > 0, games.c.seed.is_not(None))
    )
    pruned = (
        select(pruned_totals.c.started_at, pruned_totals.c.level, false(), false())
        .filter_by(player_id=player_id, game=game)
        .where(pruned_totals.c.started_at.is_not(None))
    )
    rows = tx.execute(union_all(kept, pruned).order_by("at"))
    return [(stored_level(row.level), Result(row.won, row.helped)) for row in rows]
