"""A player's reviewed mistakes: which come back as puzzles, and which kind they make most."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.clock import DAY, Millis
from app.engine.actions import read_line
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.puzzles import puzzles, results
from app.puzzles.puzzles import StoredPuzzle
from app.reviews import mistakes
from app.solver.puzzles.maker import kinds_in
from app.solver.puzzles.puzzle import puzzle_from, shows_soon
from app.solver.reasons.reason import Kind
from app.solver.reasons.sentences import KIND_NAMES, Sentence

# From the game's last move: long enough to have forgotten the answer.
COMES_BACK_AFTER = 3 * DAY
# A habit that has been mended drops out of the count.
_LATEST_MISTAKES = 20


class Due(NamedTuple):
    stored: StoredPuzzle
    game_id: str


class Weakness(NamedTuple):
    kind: Kind
    times: int
    out_of: int
    # The main game to practise it in.
    rules: Rules

    @property
    def name(self) -> Sentence:
        return KIND_NAMES[self.kind]

    @property
    def has_puzzles(self) -> bool:
        return self.kind in kinds_in(self.rules)


def due(
    tx: Connection, player_id: int, among: Sequence[Rules], kind: Kind | None, now: Millis
) -> Due | None:
    """The latest that is old enough, makes a puzzle, and has not come back before."""
    met, names = results.met(tx, player_id), [rules.name for rules in among]
    for reviewed in mistakes.of_player(tx, player_id, now):
        game, puzzle_id = reviewed.game, puzzles.id_of(reviewed.game.id, reviewed.lead_up)
        is_asked_for = game.rules.name in names and kind in (None, reviewed.reason.kind)
        if (
            is_asked_for
            and puzzle_id not in met
            and game.updated_at + COMES_BACK_AFTER <= now
            and shows_soon(reviewed.reason, read_line(reviewed.win))
            and not tx.scalar(select(puzzles.is_challenged(game.seed)))
            and (puzzle := puzzle_from(mistakes.with_open_cards(tx, reviewed, now)))
        ):
            return Due(StoredPuzzle(puzzle_id, puzzle, player_id), game.id)
    return None


def weakness(tx: Connection, player_id: int, now: Millis) -> Weakness | None:
    """Of two kinds that are as common, the one that was made last."""
    latest = mistakes.of_player(tx, player_id, now)[:_LATEST_MISTAKES]
    if not latest:
        return None
    ((kind, times),) = Counter(each.reason.kind for each in latest).most_common(1)
    made_in = Counter(each.game.rules.name for each in latest if each.reason.kind is kind)
    rules = max(MAIN_GAMES, key=lambda rules: (kind in kinds_in(rules), made_in[rules.name]))
    return Weakness(kind, times, len(latest), rules)
