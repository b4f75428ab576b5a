"""The computer's game of each contest's deal: played in the background, and stored once."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, Select, exists, func, select

from app.clock import Millis
from app.contests.attempts import Contest
from app.engine.deal import deal
from app.engine.position import Position
from app.errors import NotReady, Sealed
from app.play.positions import stored_rules
from app.solver.asking import Asker
from app.solver.computer_game import ComputerGame, PlayAsComputer
from app.solver.questions import Priority
from app.store.database import Database, upsert
from app.store.tables import computer_games, contests

# An upgrade can find years of contests. The other chores should not wait for them all.
_MOST_IN_A_ROUND = 200

_UNPLAYED = select(*contests.c["id", "game", "rules", "seed"]).where(
    ~exists().where(computer_games.c.contest_id == contests.c.id)
)


class GameToWatch(NamedTuple):
    opening: Position
    game: ComputerGame


def play_soon(db: Database, asker: Asker, contest: Contest) -> None:
    """For a new challenge. It does not wait, and `catch_up` makes good a search that is lost."""
    background = Asker(asker.queue, Priority.BACKGROUND)
    for contest_id, task in _tasks(db, _UNPLAYED.filter_by(id=contest.id)).items():
        background.ask(task, topic=contest_id, keep=partial(_keep, db, contest_id))


def catch_up(
    db: Database, run: Callable[[PlayAsComputer], ComputerGame | None], now: Millis
) -> None:
    """Plays those that it has not, the nearest in time first. One that fails is left for later."""
    nearest = _UNPLAYED.order_by(func.abs(contests.c.opens_at - now)).limit(_MOST_IN_A_ROUND)
    for contest_id, task in _tasks(db, nearest).items():
        if game := run(task):
            _keep(db, contest_id, game)


def game_to_watch(tx: Connection, contest: Contest) -> GameToWatch:
    """It is one more replay on the board: it opens when they do, and is no more help than they."""
    if contest.seed is None:
        raise Sealed("The computer’s game opens together with the other players’ replays.")
    if not (row := tx.execute(select(computer_games).filter_by(contest_id=contest.id)).first()):
        raise NotReady(
            "The computer has not played this deal yet. Try again in %(seconds)s s.", seconds=10
        )
    return GameToWatch(deal(contest.rules, contest.seed), ComputerGame.from_json(row._asdict()))


def _tasks(db: Database, unplayed: Select[*tuple[object, ...]]) -> dict[int, PlayAsComputer]:
    with db.read() as tx:
        rows = tx.execute(unplayed).all()
    return {
        row.id: PlayAsComputer(deal(stored_rules(row.game, row.rules), row.seed)) for row in rows
    }


def _keep(db: Database, contest_id: int, game: ComputerGame) -> None:
    """Every worker would play the same game, so the first to store it is as good as any."""
    with db.write() as tx:
        row = upsert(tx, computer_games).values(contest_id=contest_id, **game.to_json())
        tx.execute(row.on_conflict_do_nothing())
