"""What a player can ask the solver. The coach and the rewind have modules of their own."""

from sqlalchemy import select

from app.deals import deals
from app.engine.actions import read_line, write_line
from app.engine.cards import Card
from app.engine.errors import Illegal
from app.engine.game import Game
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.view import Status, view
from app.help import hints
from app.help.helped import game_to_help, note_help
from app.help.verdicts import Verdicts, put
from app.people.visitor import Visitor
from app.play import games, logbook
from app.play.games import SavedGame
from app.play.service import own_game
from app.solver.analysis import UNDECIDED, Analysis, Line, Verdict
from app.solver.asking import Asker
from app.solver.tasks import ProvenDeal, Solve
from app.store.tables import solutions

_SECONDS_FOR_A_VERDICT = 2.0
_SECONDS_FOR_A_BASE = 1.0
_SECONDS_FOR_A_SOLUTION = 4.0
_SECONDS_FOR_PAR = 1.0


def verdict(visitor: Visitor, asker: Asker, game_id: str, step: int) -> tuple[SavedGame, Verdict]:
    saved = game_to_help(visitor, game_id, step)
    analysis = Verdicts(visitor, asker, saved).analyse(saved.game.position, _SECONDS_FOR_A_VERDICT)
    _note_verdict(visitor, saved, analysis.verdict)
    return saved, analysis.verdict


def hint(
    visitor: Visitor, asker: Asker, game_id: str, step: int | None = None, *, warns: bool = False
) -> tuple[SavedGame, Verdict, hints.ToldPlan | None]:
    saved = game_to_help(visitor, game_id, step)
    verdicts = Verdicts(visitor, asker, saved)
    found, ahead = hints.next_stretch(verdicts)
    if not ahead:
        _note_verdict(visitor, saved, found)
        return saved, found, None
    note_help(visitor, saved.record)
    has_a_win_to_lose = warns and found is Verdict.WINNABLE
    trap = hints.trap_beside(ahead, verdicts) if has_a_win_to_lose else None
    return saved, found, hints.tell(saved.game, ahead, trap)


def bases(
    visitor: Visitor, asker: Asker, game_id: str, step: int
) -> tuple[SavedGame, dict[Card, Verdict]]:
    """For a game that began with a choice of base: whether each choice could have won."""
    saved = game_to_help(visitor, game_id, step)
    opening = saved.game.opening
    if opening.base_rank is not None or view(saved.game).status is Status.PLAYING:
        raise Illegal("Base choices are compared once a game that had them is won or stuck.")
    verdicts, found = Verdicts(visitor, asker, saved), {}
    for move in legal_moves(opening):
        analysis = verdicts.ask(play(opening, move), _SECONDS_FOR_A_BASE) or UNDECIDED
        found[opening[move.source][-1].face] = analysis.verdict
    decided = sum(each is not Verdict.UNKNOWN for each in found.values())
    # A winner knows that their own choice could win.
    if decided > (1 if saved.record.is_played_out else 0):
        note_help(visitor, saved.record)
    return saved, found


def solve(visitor: Visitor, asker: Asker, game_id: str) -> tuple[SavedGame, Verdict]:
    """Finds a win from the opening, and keeps it, so that it cannot change while it is watched."""
    saved = game_to_help(visitor, game_id)
    verdicts = Verdicts(visitor, asker, saved)
    analysis = verdicts.ask(saved.game.opening, _SECONDS_FOR_A_SOLUTION) or UNDECIDED
    if analysis.verdict is Verdict.UNKNOWN:
        analysis = _by_way_of_the_game(verdicts, saved.game)
    if analysis.verdict is not Verdict.UNKNOWN:
        note_help(visitor, saved.record)
    if analysis.verdict is Verdict.WINNABLE:
        with visitor.db.write() as tx:
            games.hold(tx, game_id)
            put(tx, solutions, {"game_id": game_id}, line=write_line(analysis.line))
    return saved, analysis.verdict


def solution(visitor: Visitor, game_id: str) -> tuple[SavedGame, Line | None]:
    """The win that `solve` has kept, if any."""
    saved = game_to_help(visitor, game_id)
    with visitor.db.read() as tx:
        line = tx.scalar(select(solutions.c.line).filter_by(game_id=game_id))
    return saved, None if line is None else read_line(line)


def find_par(visitor: Visitor, asker: Asker, game_id: str) -> SavedGame:
    """For a win on a deal that was never proved. It is no help, and par may stay unknown."""
    saved = own_game(visitor, game_id)
    record = saved.record
    # A sealed deal has no seed, and nor has a layout.
    if not record.is_played_out or record.par or not (seed := record.seed):
        return saved
    with visitor.db.read() as tx:
        line = deals.winning_line(tx, record.rules, seed)
    line = line or (asker.run(Solve(saved.game.opening, _SECONDS_FOR_PAR)) or UNDECIDED).line
    if not line:
        return saved
    with visitor.db.write() as tx:
        # Another request may have been first, and have made this very win the shortest known.
        saved = games.reload(tx, record, visitor.now, lock=True)
        if saved.record.par:
            return saved
        deals.keep(tx, ProvenDeal(record.rules, seed, line), dealt_at=visitor.now)
        return SavedGame(logbook.set_par(tx, saved.record, saved.game), saved.game)


def _note_verdict(visitor: Visitor, saved: SavedGame, found: Verdict) -> None:
    """The table has said so already if the game is won or stuck."""
    if found is not Verdict.UNKNOWN and view(saved.game).status is Status.PLAYING:
        note_help(visitor, saved.record)


def _by_way_of_the_game(verdicts: Verdicts, game: Game) -> Analysis:
    """The player's own moves, as far as a position from which a win is known."""
    path = play_line(game.opening, line := game.line())
    if (last := verdicts.last_known_win(path)) < 0:
        return UNDECIDED
    return Analysis(Verdict.WINNABLE, line[:last] + verdicts.known(path[last]).line)
