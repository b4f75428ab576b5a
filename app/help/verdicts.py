"""Whether the positions of one game can be won: from what is on record, or else by asking."""

import json
from collections.abc import Callable
from functools import partial
from hashlib import sha256

from sqlalchemy import Connection, Table, select

from app.deals import deals
from app.engine.actions import read_line, write_line
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves
from app.engine.position import Position
from app.engine.stuck import is_stuck
from app.people.visitor import Visitor
from app.play import games
from app.play.games import SavedGame
from app.solver.analysis import UNDECIDED, Analysis, Line, Verdict, wins_along
from app.solver.asking import Asker
from app.solver.tasks import Result, Solve, Task
from app.store.database import upsert
from app.store.tables import answers, proofs


class Verdicts:
    def __init__(self, visitor: Visitor, asker: Asker, saved: SavedGame) -> None:
        self.visitor, self._asker, self.saved = visitor, asker, saved
        with visitor.db.read() as tx:
            self._wins = _known_wins(tx, saved)

    def hurry(self, seconds: float) -> None:
        """All further waits end within so long from now."""
        self._asker = self._asker.at_most(seconds)

    def known(self, position: Position) -> Analysis:
        """What can be said without the solver."""
        if position.is_won or position.faces() in self._wins:
            return Analysis(Verdict.WINNABLE, self._wins.get(position.faces(), ()))
        if is_stuck(position, legal_moves(position), self.saved.game.seen):
            return Analysis(Verdict.LOST)
        return UNDECIDED

    def last_known_win(self, path: list[Position]) -> int:
        """The index of the last position that is known to be winnable, or -1."""
        known = (index for index, at in enumerate(path) if at.is_won or at.faces() in self._wins)
        return max(known, default=-1)

    def ask(self, position: Position, seconds: float) -> Analysis | None:
        """None if the solver has not answered yet. Asking again finds its answer."""
        if (known := self.known(position)) != UNDECIDED:
            return known
        if stored := self._stored(position, seconds):
            return stored
        return self.search(Solve(position, seconds), partial(self.keep, position, seconds))

    def search(self, task: Task[Result], keep: Callable[[Result], None]) -> Result | None:
        """None if there is no answer in time. A move in the game drops the question."""
        self._asker.share.require_some_left()
        return self._asker.wait_for(self._asker.ask(task, self.saved.record.id, keep))

    def analyse(self, position: Position, seconds: float) -> Analysis:
        """A line once found is followed to its end, so hints cannot lead in circles."""
        return self._follow(position, self.ask(position, seconds) or UNDECIDED)

    def recall(self, position: Position) -> Analysis:
        """Like `analyse`, with no new search."""
        if (known := self.known(position)) != UNDECIDED:
            return known
        return self._follow(position, self._stored(position, 0) or UNDECIDED)

    def keep(self, position: Position, seconds: float, analysis: Analysis) -> None:
        key = self._key(position)
        answer = {"verdict": analysis.verdict.value, "line": write_line(analysis.line)}
        with self.visitor.db.write() as tx:
            games.hold(tx, self.saved.record.id)
            put(tx, answers, key, **answer, seconds=seconds, asked_at=self.visitor.now)

    def _stored(self, position: Position, seconds: float) -> Analysis | None:
        """None if a search of that length might say more."""
        with self.visitor.db.read() as tx:
            stored = tx.execute(select(answers).filter_by(**self._key(position))).first()
        if stored and (stored.verdict != Verdict.UNKNOWN or stored.seconds >= seconds):
            return Analysis(Verdict(stored.verdict), read_line(stored.line))
        return None

    def _follow(self, start: Position, analysis: Analysis) -> Analysis:
        if analysis.line and start.faces() not in self._wins:
            self._wins |= wins_along(start, analysis.line)
            with self.visitor.db.write() as tx:
                games.hold(tx, self.saved.record.id)
                keep_proof(tx, self.saved.record.id, start, analysis.line)
        return analysis

    def _key(self, position: Position) -> dict[str, str]:
        text = json.dumps([write_layout(position.piles), position.redeals_used])
        return {"game_id": self.saved.record.id, "position": sha256(text.encode()).hexdigest()}


def keep_proof(tx: Connection, game_id: str, start: Position, line: Line) -> None:
    position = {"layout": write_layout(start.piles), "redeals_used": start.redeals_used}
    put(tx, proofs, {"game_id": game_id}, **position, line=write_line(line))


def put(tx: Connection, table: Table, key: dict[str, str], **values: object) -> None:
    """In place of any row with that key."""
    row = upsert(tx, table).values(**key, **values)
    tx.execute(row.on_conflict_do_update(index_elements=list(key), set_=values))


def _known_wins(tx: Connection, saved: SavedGame) -> dict[Position, Line]:
    record, game = saved.record, saved.game
    known = wins_along(game.opening, game.line()) if record.is_played_out else {}
    if record.seed and (line := deals.winning_line(tx, record.rules, record.seed)):
        known |= wins_along(game.opening, line)
    # Where the lines meet, the game's own takes over, and keeps the lead to the end.
    if proof := tx.execute(select(proofs).where(proofs.c.game_id == record.id)).first():
        start = read_layout(record.rules, proof.layout, proof.redeals_used)
        known |= wins_along(start, read_line(proof.line))
    return known
