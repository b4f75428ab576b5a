"""How often a player wins, and how many games in a row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, false, select, union_all

from app.deals.deals import stored_level
from app.engine.catalogue import GAMES
from app.solver.rating.levels import Level
from app.store.database import AnyRow
from app.store.tables import games, pruned_totals


@dataclass(frozen=True)
class Tally:
    """Of a player's games of one kind."""

    played: int = 0
    won: int = 0
    streak: int = 0
    longest_streak: int = 0

    @property
    def percent_won(self) -> int:
        """Rounded, but never to none or all of them."""
        if self.won in (0, self.played):
            return 100 if self.won else 0
        return min(max(round(100 * self.won / self.played), 1), 99)


def tally_of(results: Sequence[AnyRow]) -> Tally:
    """Of games in the order that they were started, each with `won` and `helped`.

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
    return Tally(len(results), sum(result.won for result in results), streak, longest)


def by_level(tx: Connection, player_id: int | None, game: str) -> dict[Level | None, Tally]:
    """None stands for the deals that were not rated."""
    tallies = _by_game_and_level(_played(tx, player_id, game))
    return {level: tallies[game, level] for level in (*Level, None) if (game, level) in tallies}


def overall(tx: Connection, player_id: int | None, game: str) -> Tally:
    return tally_of(_played(tx, player_id, game))


def best_streak(tx: Connection, player_id: int | None) -> int:
    """The longest that is still going, in any game and level."""
    tallies = _by_game_and_level(_played(tx, player_id, *GAMES))
    return max((tally.streak for tally in tallies.values()), default=0)


def _by_game_and_level(rows: Sequence[AnyRow]) -> dict[tuple[str, Level | None], Tally]:
    results = defaultdict(list)
    for row in rows:
        results[row.game, stored_level(row.level)].append(row)
    return {kind: tally_of(of_kind) for kind, of_kind in results.items()}


def _played(tx: Connection, player_id: int | None, *names: str) -> Sequence[AnyRow]:
    """In the order started. Games begun from a layout are left out."""
    game, gone = games.c, pruned_totals.c
    kept = select(game.created_at.label("at"), game.game, game.level, game.won, game.helped).where(
        game.player_id == player_id, game.game.in_(names), game.moves > 0, game.seed.is_not(None)
    )
    pruned = select(gone.started_at, gone.game, gone.level, false(), false()).where(
        gone.player_id == player_id, gone.game.in_(names), gone.started_at.is_not(None)
    )
    return tx.execute(union_all(kept, pruned).order_by("at")).all()
