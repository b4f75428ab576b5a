"""The puzzles that a player has met, and the difficulty that follows from how they went."""

from dataclasses import dataclass
from functools import reduce

from sqlalchemy import Connection, select

from app.people.limits import Limit
from app.people.visitor import Visitor
from app.puzzles.puzzles import StoredPuzzle
from app.solver.puzzles.puzzle import DIFFICULTIES, EASIEST
from app.store.tables import puzzle_results

# A miss costs as much, so a player settles where they solve two in three.
SOLVES_TO_A_STEP = 2
_MOST_POINTS = len(DIFFICULTIES) * SOLVES_TO_A_STEP - 1


@dataclass(frozen=True)
class Skill:
    """In one game's puzzles. Only first tries count."""

    tried: int = 0
    solved: int = 0
    points: int = 0

    @property
    def difficulty(self) -> int:
        return EASIEST + self.points // SOLVES_TO_A_STEP

    def after(self, solved: bool) -> "Skill":
        points = self.points + (1 if solved else -SOLVES_TO_A_STEP)
        return Skill(self.tried + 1, self.solved + solved, min(max(points, 0), _MOST_POINTS))


def skill(tx: Connection, player_id: int | None, game: str) -> Skill:
    result = puzzle_results.c
    query = select(result.solved).filter_by(player_id=player_id, game=game)
    in_order = query.where(result.solved.is_not(None)).order_by(result.met_at, result.puzzle_id)
    return reduce(Skill.after, tx.scalars(in_order), Skill())


def met(tx: Connection, player_id: int) -> set[str]:
    return set(tx.scalars(select(puzzle_results.c.puzzle_id).filter_by(player_id=player_id)))


def last_game(tx: Connection, player_id: int | None) -> str | None:
    query = select(puzzle_results.c.game).filter_by(player_id=player_id)
    game: str | None = tx.scalar(query.order_by(puzzle_results.c.met_at.desc()).limit(1))
    return game


def note(visitor: Visitor, stored: StoredPuzzle, solved: bool | None) -> bool:
    """Says whether the puzzle was new to them. The first solve or miss stays. None is neither."""
    with visitor.db.write() as tx:
        key = {"player_id": visitor.enrol(tx).id, "puzzle_id": stored.id}
        values = {"solved": solved, "met_at": visitor.now}
        row = tx.execute(select(puzzle_results).filter_by(**key)).first()
        if row is None:
            visitor.spend(Limit.GAMES)
            tx.execute(puzzle_results.insert().values(**key, **values, game=stored.puzzle.game))
        elif row.solved is None:
            tx.execute(puzzle_results.update().filter_by(**key).values(**values))
        return row is None
