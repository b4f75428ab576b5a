"""The stored puzzles, which all players draw on, and having more made."""

import re
from concurrent.futures import Future
from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, exists, select

from app.clock import Millis
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.errors import NotFound
from app.solver.asking import Asker
from app.solver.puzzles.maker import FindPuzzle, Wanted, kinds_in
from app.solver.puzzles.puzzle import DIFFICULTIES, EASIEST, Puzzle
from app.solver.reasons.reason import Kind
from app.store.database import Database, upsert
from app.store.tables import contests, games, puzzle_results, puzzles

# Of each game. Past this, the oldest makes way.
MOST_PUZZLES = 10_000

_ID = re.compile(r"[0-9a-f]{12}")
_PUZZLE = TypeAdapter(Puzzle)
_IS_FOR_ALL = puzzles.c.game_id.is_(None)


class StoredPuzzle(NamedTuple):
    id: str
    puzzle: Puzzle
    # The player whose mistake it was. None if it was a simulated player's.
    owner: int | None = None


class Label(NamedTuple):
    """What a puzzle is chosen by."""

    id: str
    difficulty: int
    kind: Kind


def id_of(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:12]


def is_challenged(seed: ColumnElement[str] | str | None) -> ColumnElement[bool]:
    """A challenge is sealed for whoever has yet to play it, and a puzzle's link is for anyone."""
    return exists().where(contests.c.seed == seed, contests.c.challenge.is_not(None))


def find(tx: Connection, rules: Rules, puzzle_id: str) -> StoredPuzzle:
    query = (
        select(puzzles.c.puzzle, games.c.player_id)
        .outerjoin_from(puzzles, games)
        .where(puzzles.c.id == puzzle_id, puzzles.c.game == rules.name)
        .where(~is_challenged(games.c.seed))
    )
    if not _ID.fullmatch(puzzle_id) or not (row := tx.execute(query).first()):
        raise NotFound("There is no such puzzle, or it is no longer kept.")
    return StoredPuzzle(puzzle_id, _PUZZLE.validate_python(row.puzzle), row.player_id)


def unmet(tx: Connection, player_id: int | None, rules: Rules) -> list[Label]:
    """The oldest first, so that opening the page again shows the same one."""
    is_met = exists().where(
        puzzle_results.c.player_id == player_id, puzzle_results.c.puzzle_id == puzzles.c.id
    )
    query = select(*puzzles.c["id", "difficulty", "kind"]).filter_by(game=rules.name)
    rows = tx.execute(query.where(_IS_FOR_ALL, ~is_met).order_by(*puzzles.c["made_at", "id"]))
    return [Label(row.id, row.difficulty, Kind(row.kind)) for row in rows]


def put(tx: Connection, stored: StoredPuzzle, now: Millis, game_id: str | None = None) -> None:
    puzzle = stored.puzzle
    row = upsert(tx, puzzles).values(
        id=stored.id,
        game=puzzle.game,
        difficulty=puzzle.difficulty,
        kind=puzzle.reason.kind.value,
        puzzle=_PUZZLE.dump_python(puzzle, mode="json"),
        made_at=now,
        game_id=game_id,
    )
    tx.execute(row.on_conflict_do_nothing())


def add(db: Database, puzzle: Puzzle, now: Millis) -> StoredPuzzle:
    """For all players. Its id follows from its cards, so no position is there twice."""
    stored = StoredPuzzle(id_of(puzzle.game, puzzle.layout, puzzle.redeals_used), puzzle)
    of_the_game = select(puzzles.c.id).filter_by(game=puzzle.game).where(_IS_FOR_ALL)
    surplus = of_the_game.order_by(puzzles.c.made_at.desc(), puzzles.c.id).offset(MOST_PUZZLES)
    with db.write() as tx:
        put(tx, stored, now)
        tx.execute(puzzles.delete().where(puzzles.c.id.in_(surplus.correlate(None))))
    return stored


def order(db: Database, asker: Asker, wanted: Wanted, now: Millis) -> Future[Puzzle | None]:
    """It is stored whether or not anyone waits. Ordering the same again costs no second search."""

    def keep(puzzle: Puzzle | None) -> None:
        if puzzle:
            add(db, puzzle, now)

    asker.share.require_some_left()
    return asker.ask(FindPuzzle(wanted, token_hex(8)), puzzles.name, keep)


def prepare(db: Database, asker: Asker, now: Millis) -> None:
    """Orders one of each game, until a newcomer would find every difficulty and every kind.

    A player's later puzzles are ordered while they play the one before.
    """
    query = select(*puzzles.c["game", "difficulty", "kind"]).where(_IS_FOR_ALL).distinct()
    with db.read() as tx:
        rows = tx.execute(query).all()
    for rules in MAIN_GAMES:
        at_hand = {each for row in rows if row.game == rules.name for each in row[1:]}
        lacking = [Wanted(rules, each) for each in DIFFICULTIES if each not in at_hand]
        lacking += [Wanted(rules, EASIEST, kind) for kind in kinds_in(rules) if kind not in at_hand]
        if lacking:
            order(db, asker, lacking[0], now)
