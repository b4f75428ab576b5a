"""A player's tries at a better move than the one that lost. None of them changes the game."""

from typing import NamedTuple

from app.engine.actions import Action, Move
from app.engine.errors import Illegal
from app.engine.game import Game, begin
from app.engine.moves import play
from app.errors import NotFound
from app.help.verdicts import Verdicts
from app.people.visitor import Visitor
from app.play.games import SavedGame
from app.play.logbook import require_step
from app.reviews import service
from app.reviews.report import Loss
from app.solver.analysis import UNDECIDED, Verdict
from app.solver.asking import Asker
from app.solver.reasons.reason import Reason
from app.solver.review.mistake import FindReason

_SECONDS_TO_SEARCH = 2.0
# The table sends a move again after eight.
_SECONDS_TO_WAIT = 6.0


class Tried(NamedTuple):
    move: Move
    # Of the position after it.
    verdict: Verdict
    reason: Reason | None = None


def reviewed_loss(
    visitor: Visitor, game_id: str, step: int | None = None
) -> tuple[SavedGame, Loss]:
    """With a step, only if the game is still at it."""
    saved, report = service.stored(visitor, game_id)
    if step is not None:
        require_step(saved.record, step)
    if not (report and report.explained_loss):
        raise NotFound("No losing move is known in this game as it now stands.")
    return saved, report.explained_loss


def before_the_loss(saved: SavedGame, loss: Loss) -> Game:
    """A game of its own, whose player remembers all that they have seen by now."""
    before = loss.mistake.before
    face_up = set(before.face_up_cards())
    return begin(before, tuple(card for card in saved.game.sightings if card not in face_up))


def judge(visitor: Visitor, asker: Asker, saved: SavedGame, loss: Loss, move: Action) -> Tried:
    """Raises `Illegal` for all but one legal move."""
    if not isinstance(move, Move):
        raise Illegal("One move is enough here: move a card, or draw once.")
    mistake = loss.mistake
    after = play(mistake.before, move)
    # These two are proved already, perhaps by a far longer search.
    if after == play(mistake.before, mistake.move):
        return Tried(move, Verdict.LOST, mistake.reason)
    if after == play(mistake.before, mistake.win[0]):
        return Tried(move, Verdict.WINNABLE)
    asker = asker.at_most(_SECONDS_TO_WAIT)
    verdict = (Verdicts(visitor, asker, saved).ask(after, _SECONDS_TO_SEARCH) or UNDECIDED).verdict
    if verdict is not Verdict.LOST:
        return Tried(move, verdict)
    own = asker.run(FindReason(mistake, move))
    return Tried(move, verdict, own.reason if own else None)
