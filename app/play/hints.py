"""The solver's help in a stored game. It claims nothing that was not proved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, select

from app.clock import Millis
from app.engine.actions import Command, Move, read_line, write_line
from app.engine.cards import Card
from app.engine.errors import Illegal
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves
from app.engine.moves import play as play_move
from app.engine.moves import play_line
from app.engine.position import Position
from app.engine.stuck import is_stuck
from app.engine.view import Status, view
from app.errors import Sealed, Stale
from app.play import deals, games, logbook, positions
from app.play.asking import Asker
from app.play.games import SavedGame
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.store import tables
from app.store.database import Database, upsert
from app.store.tables import proofs

_SECONDS = 2.0
# For questions that take several searches.
_SECONDS_EACH = 1.0

# From the faces of each position on a proven line to the rest of that line.
KnownWins = dict[Position, tuple[Move, ...]]


@dataclass(frozen=True)
class Rewind:
    saved: SavedGame
    # Of the position asked about; of the opening when no winnable position was found.
    verdict: Verdict
    # The first move taken back, and whether it is proved to be the one that lost the game.
    move: Move | None = None
    move_lost: bool = False


def analyse(asker: Asker, saved: SavedGame) -> Analysis:
    """A line once found is followed to its end, so hints cannot lead in circles."""
    with _helping(asker.db, saved) as known:
        return _judge(asker, saved, known, saved.game.position, _SECONDS)


def rewind(asker: Asker, saved: SavedGame, step: int) -> Rewind:
    """Undo to the last position known to be winnable, if that is an earlier one.

    Sent again with the same `step`, it undoes nothing more and gives its explanation again.
    """
    try:
        logbook.require_step(saved.record, step)
        return _rewind(asker, saved)
    except Stale:
        if repeated := _rewound_since(asker, saved, step):
            return repeated
        raise


def _rewound_since(asker: Asker, asked: SavedGame, step: int) -> Rewind | None:
    """In the log, a rewind is a run of undos that ends at a winnable position."""
    with asker.db.read() as tx:
        # Loaded afresh, since the first request may have ended while this one was searching.
        saved = games.load(tx, asked.record.id, asked.record.player_id, asker.now)
        game = saved.game
        if not game.future or not 0 <= step < game.step:
            return None
        if set(positions.logged_actions(tx, saved.record.id, step + 1, game.step)) != {
            Command.UNDO
        }:
            return None
    move = game.future.moves[0]
    with _helping(asker.db, saved) as known:
        # The first request stored both answers.
        here, after = (
            _judge(asker, saved, known, position, _SECONDS_EACH).verdict
            for position in (game.position, play_move(game.position, move))
        )
    if here is not Verdict.WINNABLE or after is Verdict.WINNABLE:
        return None
    return Rewind(saved, after, move, move_lost=after is Verdict.LOST)


def _rewind(asker: Asker, saved: SavedGame) -> Rewind:
    line = saved.game.line()
    path = play_line(saved.game.opening, line)
    with _helping(asker.db, saved) as known:
        verdict = _judge(asker, saved, known, path[-1], _SECONDS).verdict
        if verdict is Verdict.WINNABLE:
            return Rewind(saved, verdict)

        # Every position before a winnable one is winnable too, so the path can be bisected.
        good = max(
            (index for index, position in enumerate(path) if position.faces() in known), default=-1
        )
        bad, bad_verdict = len(path) - 1, verdict
        while bad - good > 1:
            middle = (good + bad) // 2
            found = _judge(asker, saved, known, path[middle], _SECONDS_EACH).verdict
            if found is Verdict.WINNABLE:
                good = middle
            else:
                bad, bad_verdict = middle, found
        if good < 0:
            return Rewind(saved, bad_verdict)
        undone = _undo(asker.db, saved, saved.game.undos_to(good), asker.now)
    return Rewind(undone, verdict, line[good], move_lost=bad_verdict is Verdict.LOST)


def base_choices(asker: Asker, saved: SavedGame) -> dict[Card, Verdict]:
    """For a game that began with a choice of base: whether each choice could have won."""
    game, verdicts = saved.game, {}
    with _helping(asker.db, saved) as known:
        if game.opening.base_rank is not None or view(game).status is Status.PLAYING:
            raise Illegal("Base choices are compared once a game that had them is won or stuck.")
        if game.position.is_won:
            known |= _along(game.opening, game.line())
        for move in legal_moves(game.opening):
            after = play_move(game.opening, move)
            verdict = Verdict.WINNABLE
            if after.faces() not in known:
                verdict = (asker.about(saved.record.id, after, _SECONDS_EACH) or UNDECIDED).verdict
            verdicts[game.opening[move.source][-1].face] = verdict
    return verdicts


@contextmanager
def _helping(db: Database, saved: SavedGame) -> Iterator[KnownWins]:
    """Every kind of help is refused under seal. Only help that was given goes on record."""
    record = saved.record
    if not record.access.solver:
        raise Sealed("The solver gives no help with a daily deal until an hour after its day ends.")
    with db.read() as tx:
        known = _known_wins(tx, saved)
    yield known
    if not record.helped and not record.won:
        with db.write() as tx:
            game = tables.games.update().where(tables.games.c.id == record.id)
            tx.execute(game.values(helped=True))


def _undo(db: Database, saved: SavedGame, count: int, now: Millis) -> SavedGame:
    record = saved.record
    with games.changing(db, record.id, lambda _: record.player_id, now) as (tx, current):
        logbook.require_step(current.record, record.step)
        return logbook.append(tx, current, Command.UNDO, now, times=count)


def _known_wins(tx: Connection, saved: SavedGame) -> KnownWins:
    record = saved.record
    known: KnownWins = {}
    if record.seed and (line := deals.winning_line(tx, record.rules, record.seed)):
        known |= _along(saved.game.opening, line)
    # Where the two lines meet, the game's own takes over, and keeps the lead to the end.
    if proof := tx.execute(select(proofs).where(proofs.c.game_id == record.id)).first():
        start = read_layout(record.rules, proof.layout, proof.redeals_used)
        known |= _along(start, read_line(proof.line))
    return known


def _along(start: Position, line: tuple[Move, ...]) -> KnownWins:
    return {at.faces(): line[index:] for index, at in enumerate(play_line(start, line))}


def _judge(
    asker: Asker,
    saved: SavedGame,
    known: KnownWins,
    position: Position,
    seconds: float,
) -> Analysis:
    if position.is_won or position.faces() in known:
        return Analysis(Verdict.WINNABLE, known.get(position.faces(), ()))
    # Being stuck is a proof too, and one that a busy solver cannot withhold.
    if is_stuck(position, legal_moves(position), saved.game.seen):
        return Analysis(Verdict.LOST)
    analysis = asker.about(saved.record.id, position, seconds) or UNDECIDED
    if analysis.verdict is Verdict.WINNABLE:
        proof = {
            "layout": write_layout(position.piles),
            "redeals_used": position.redeals_used,
            "line": write_line(analysis.line),
        }
        with asker.db.write() as tx:
            row = upsert(tx, proofs).values(game_id=saved.record.id, **proof)
            tx.execute(row.on_conflict_do_update(index_elements=["game_id"], set_=proof))
    return analysis
