"""Finding par for a win on a deal that the server had not proved."""

from app.deals import deals
from app.people.visitor import Visitor
from app.play import games, logbook
from app.play.games import Record, SavedGame
from app.solver.analysis import Verdict
from app.solver.asking import Asker
from app.solver.tasks import ProvenDeal, Solve

_SECONDS = 1.0


def is_missing(record: Record) -> bool:
    """A sealed deal has no seed, and nor has a layout."""
    return record.won and record.par is None and record.seed is not None


def find(visitor: Visitor, asker: Asker, saved: SavedGame) -> Record:
    """The game is over, so this is no help and marks nothing. Par stays None if time runs out."""
    record, seed = saved.record, saved.record.seed
    if not seed or not is_missing(record):
        return record
    with visitor.db.read() as tx:
        line = deals.winning_line(tx, record.rules, seed)
    if not line:
        analysis = asker.run(Solve(saved.game.opening, _SECONDS))
        if not analysis or analysis.verdict is not Verdict.WINNABLE:
            return record
        line = analysis.line
    with visitor.db.write() as tx:
        # Another request may have been first, and have made this very win the shortest known.
        record = games.reload(tx, record, visitor.now, lock=True).record
        if not is_missing(record):
            return record
        deals.keep(tx, ProvenDeal(record.rules, seed, line), dealt_at=visitor.now)
        return logbook.set_par(tx, record, saved.game)
