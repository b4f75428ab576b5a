"""A player's reviewed mistakes: which come back as puzzles, and which kind they make most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.clock import DAY, Millis
from app.engine.actions import read_line
from app.engine.catalogue import MAIN_GAMES
from app.engine.moves import play_line
from app.engine.rules import Rules
from app.play import games
from app.play.games import Record
from app.puzzles import puzzles, results
from app.puzzles.puzzles import StoredPuzzle
from app.solver.puzzles.maker import kinds_in
from app.solver.puzzles.puzzle import puzzle_from, shows_soon
from app.solver.reasons.reason import Kind, Mistake, Reason
from app.solver.reasons.sentences import KIND_NAMES, Sentence
from app.solver.review.findings import FINDINGS
from app.solver.review.odds import Cause
from app.store import tables

# From the game's last move: long enough to have forgotten the answer.
COMES_BACK_AFTER = 3 * DAY
# A habit that has been mended drops out of the count.
_LATEST_MISTAKES = 20


class Reviewed(NamedTuple):
    """A losing move that a review has explained."""

    game: Record
    # In notation: the game's moves up to and including the losing one, and a win from before it.
    lead_up: str
    win: str
    reason: Reason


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
    for reviewed in _mistakes(tx, player_id, now):
        game, puzzle_id = reviewed.game, puzzles.id_of(reviewed.game.id, reviewed.lead_up)
        is_asked_for = game.rules.name in names and kind in (None, reviewed.reason.kind)
        if (
            is_asked_for
            and puzzle_id not in met
            and game.updated_at + COMES_BACK_AFTER <= now
            and shows_soon(reviewed.reason, read_line(reviewed.win))
            and not tx.scalar(select(puzzles.is_challenged(game.seed)))
            and (puzzle := puzzle_from(_with_open_cards(tx, reviewed, now)))
        ):
            return Due(StoredPuzzle(puzzle_id, puzzle, player_id), game.id)
    return None


def weakness(tx: Connection, player_id: int, now: Millis) -> Weakness | None:
    """Of two kinds that are as common, the one that was made last."""
    latest = list(islice(_mistakes(tx, player_id, now), _LATEST_MISTAKES))
    if not latest:
        return None
    ((kind, times),) = Counter(each.reason.kind for each in latest).most_common(1)
    made_in = Counter(each.game.rules.name for each in latest if each.reason.kind is kind)
    rules = max(MAIN_GAMES, key=lambda rules: (kind in kinds_in(rules), made_in[rules.name]))
    return Weakness(kind, times, len(latest), rules)


def _mistakes(tx: Connection, player_id: int, now: Millis) -> Iterator[Reviewed]:
    """From the game last played, backwards. Bad luck is no mistake, and a sealed game has none.

    A review is parsed only when it is reached, since a player may have thousands.
    """
    query = (
        games.ROWS.add_columns(tables.reviews.c.findings)
        .join(tables.reviews, tables.reviews.c.game_id == tables.games.c.id)
        .where(tables.games.c.player_id == player_id)
        .order_by(tables.games.c.updated_at.desc(), tables.games.c.id, tables.reviews.c.line)
    )
    # A game that was played on may have several reviews that blame the same move.
    seen = set()
    with tx.execute(query) as rows:
        for row in rows:
            game, findings = games.to_record(row, now), FINDINGS.validate_python(row.findings)
            if not findings.reason or findings.cause is Cause.LUCK or game.is_sealed:
                continue
            if (game.id, findings.lead_up) not in seen:
                seen.add((game.id, findings.lead_up))
                yield Reviewed(game, findings.lead_up, findings.win, findings.reason)


def _with_open_cards(tx: Connection, reviewed: Reviewed, now: Millis) -> Mistake:
    """With its position, which takes a replay of the game."""
    *moves, losing = read_line(reviewed.lead_up)
    before = play_line(games.reload(tx, reviewed.game, now).game.opening, moves)[-1]
    return Mistake(before, losing, read_line(reviewed.win), reviewed.reason)
