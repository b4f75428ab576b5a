"""Reviews in the background. Each stage is stored as it ends, and sets off the next."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, select

from app.deals import deals
from app.engine.actions import read_line, write_line
from app.engine.errors import Illegal
from app.engine.moves import play_line
from app.engine.view import Status, view
from app.help.helped import game_to_help, put_on_record
from app.help.rewind import undo_to
from app.help.verdicts import Verdicts, keep_proof
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame
from app.play.logbook import require_step
from app.play.service import own_game
from app.reviews.report import Report
from app.solver.analysis import Line, Verdict
from app.solver.asking import Asker
from app.solver.questions import Priority
from app.solver.review.findings import FINDINGS, Findings, Stage
from app.solver.review.stages import Review
from app.store.database import FAULTS, upsert
from app.store.tables import reviews

# So many requests in a row may come to nothing before one is answered with what is known.
MOST_FAILURES = 15
# Most reviews are ready sooner, and their players are spared a page that only shows progress.
_SECONDS_TO_WAIT = 1.5


def review(visitor: Visitor, asker: Asker, game_id: str) -> tuple[SavedGame, Report]:
    """Begins the review of the game as it stands, or takes it up again. It never waits."""
    saved = game_to_help(visitor, game_id)
    return saved, _Reviewer(visitor, asker, saved).carry_on()[0]


def review_and_wait(visitor: Visitor, asker: Asker, game_id: str) -> SavedGame:
    """The same, but it waits a moment for the review to be ready."""
    saved, asker = game_to_help(visitor, game_id), asker.at_most(_SECONDS_TO_WAIT)
    while (stage := _Reviewer(visitor, asker, saved).carry_on()[1]) and asker.wait_for(stage):
        pass
    return saved


def stored(visitor: Visitor, game_id: str) -> tuple[SavedGame, Report | None]:
    """The review of the game as it stands, if one was asked for."""
    saved = game_to_help(visitor, game_id)
    with visitor.db.read() as tx:
        findings = tx.scalar(select(reviews.c.findings).filter_by(**_key(saved)))
        return saved, findings and _report(saved, findings, _proven_line(tx, saved))


def try_again(visitor: Visitor, game_id: str, step: int, moves: int) -> None:
    """Takes back all but that many moves. Sent twice, it finds them taken back already."""
    saved = own_game(visitor, game_id)
    if saved.game.position.is_won:
        raise Illegal("This game is already won.")
    if saved.game.undos_to(moves):
        require_step(saved.record, step)
        undo_to(visitor, saved, moves)


@dataclass(frozen=True)
class _Reviewer:
    visitor: Visitor
    asker: Asker
    saved: SavedGame

    def carry_on(self) -> tuple[Report, Future[Findings | None] | None]:
        """What is known so far, and the stage that is under way."""
        db, key = self.visitor.db, _key(self.saved)
        with db.read() as tx:
            row = tx.execute(select(reviews).filter_by(**key)).first()
            proven = _proven_line(tx, self.saved)
        row = row or self._begin(knows_par=proven is not None)
        report = _report(self.saved, row.findings, proven)
        if not report.is_working:
            return report, None
        if row.failures >= MOST_FAILURES:
            with db.write() as tx:
                tx.execute(reviews.update().filter_by(**key).values(failures=0))
            return replace(report, is_stalled=True), None
        self.asker.share.require_some_left()
        return report, self._ask(self._task(report.found, proven is not None), row.stages)

    def _begin(self, knows_par: bool) -> Row[Any]:
        self.asker.share.require_some_left()
        verdicts, key = Verdicts(self.visitor, self.asker, self.saved), _key(self.saved)
        path = play_line(self.saved.game.opening, self.saved.game.line())
        last_winnable = verdicts.last_known_win(path)
        win = verdicts.known(path[last_winnable]).line if last_winnable >= 0 else ()
        is_stuck = verdicts.known(path[-1]).verdict is Verdict.LOST
        known = Findings(last_winnable, len(path) - is_stuck, write_line(win))
        findings = FINDINGS.dump_python(self._task(known, knows_par).moved_on(known), mode="json")
        with self.visitor.db.write() as tx:
            self._prepare_to_store(tx, known)
            tx.execute(
                upsert(tx, reviews).values(**key, findings=findings).on_conflict_do_nothing()
            )
            return tx.execute(select(reviews).filter_by(**key)).one()

    def _task(self, found: Findings, knows_par: bool) -> Review:
        game = self.saved.game
        return Review(game.opening, game.line(), game.seen_before_each_move(), found, knows_par)

    def _ask(self, task: Review, stages: int) -> Future[Findings | None]:
        asker = replace(self.asker, priority=Priority.REVIEW)
        answer = asker.ask(task, self.saved.record.id, partial(self._keep, task, stages))
        answer.add_done_callback(self._count_failure)
        return answer

    def _keep(self, task: Review, stages: int, found: Findings) -> None:
        findings = FINDINGS.dump_python(found, mode="json")
        with self.visitor.db.write() as tx:
            self._prepare_to_store(tx, found)
            # Another worker may have been first.
            row = reviews.update().filter_by(**_key(self.saved), stages=stages)
            if not tx.execute(
                row.values(findings=findings, stages=stages + 1, failures=0)
            ).rowcount:
                return
            if found.win != task.found.win:
                # Hints follow this line when the player tries again.
                start = play_line(task.opening, task.line[: found.last_winnable])[-1]
                keep_proof(tx, self.saved.record.id, start, read_line(found.win))
        if found.stage is not Stage.DONE:
            self._ask(replace(task, found=found), stages + 1)

    def _prepare_to_store(self, tx: Connection, found: Findings) -> None:
        """Findings go on record as they are stored, since a page that only looks can show them."""
        if not self.saved.record.helped and _is_news(self.saved, found):
            put_on_record(tx, self.saved.record.id, self.visitor.now)
        games.hold(tx, self.saved.record.id)

    def _count_failure(self, answer: Future[Findings | None]) -> None:
        if answer.exception() or answer.result() is None:
            row = reviews.update().filter_by(**_key(self.saved))
            with suppress(*FAULTS), self.visitor.db.write() as tx:
                tx.execute(row.values(failures=reviews.c.failures + 1))


def _is_news(saved: SavedGame, found: Findings) -> bool:
    """The table says that a proven deal can be won from its opening, and that a game is stuck."""
    moves = len(saved.game.line())
    known_winnable = 0 if saved.record.proven else -1
    known_lost = moves if view(saved.game).status is Status.STUCK else moves + 1
    return (
        found.last_winnable > known_winnable
        or found.first_lost < known_lost
        or found.losing_move(moves) is not None
        or bool(found.solution)
    )


def _report(saved: SavedGame, findings: object, proven: Line | None) -> Report:
    found, line = FINDINGS.validate_python(findings), saved.game.line()
    if found.lacks_its_reason(len(line)):
        found = replace(found, stage=Stage.REASON)
    wins = [proven, read_line(found.solution) or None]
    if found.last_winnable >= 0:
        wins.append(line[: found.last_winnable] + read_line(found.win))
    par_line = min((win for win in wins if win is not None), key=len, default=None)
    return Report(saved.game, found, par_line)


def _proven_line(tx: Connection, saved: SavedGame) -> Line | None:
    record = saved.record
    return deals.winning_line(tx, record.rules, record.seed) if record.seed else None


def _key(saved: SavedGame) -> dict[str, str]:
    """A game that is played on gets another review. One that only comes back keeps its own."""
    digest = sha256(write_line(saved.game.line()).encode()).hexdigest()
    return {"game_id": saved.record.id, "line": digest}
