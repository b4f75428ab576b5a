"""A player's tries at a better move than the one that lost. None of them changes the game."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.actions import Action, Command, Draws, Move
from app.engine.errors import Illegal
from app.engine.game import Game, act, begin
from app.engine.moves import play, play_line
from app.engine.position import Position
from app.errors import NotFound
from app.help.verdicts import Verdicts
from app.people.visitor import Visitor
from app.play.games import SavedGame
from app.play.logbook import require_step
from app.reviews import service
from app.reviews.report import Loss
from app.solver.analysis import UNDECIDED, Verdict
from app.solver.asking import Asker
from app.solver.reasons.finder import FindReason
from app.solver.reasons.reason import Mistake, Reason

_SECONDS_TO_SEARCH = 2.0
# The table sends a move again after eight.
_SECONDS_TO_WAIT = 6.0


class Tried(NamedTuple):
    action: Action
    # Of the position after it.
    verdict: Verdict
    reason: Reason | None = None
    # Whether it is one of its later draws that loses. Its reason could name an unseen card.
    draws_too_far: bool = False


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


def judge(visitor: Visitor, asker: Asker, saved: SavedGame, loss: Loss, action: Action) -> Tried:
    """Raises `Illegal` for all but a legal move, or several draws."""
    if not isinstance(action, Move | Draws) and action is not Command.SEEK:
        raise Illegal("One move is enough here: move a card, or draw.")
    mistake, asker = loss.mistake, asker.at_most(_SECONDS_TO_WAIT)
    verdicts, game = Verdicts(visitor, asker, saved), act(before_the_loss(saved, loss), action)
    first, *further_draws = game.line()
    after = play(mistake.before, first)
    # The review has proved this one, perhaps by a far longer search.
    if after == play(mistake.before, mistake.move):
        return Tried(action, Verdict.LOST, mistake.reason)
    verdict = _verdict(verdicts, after, mistake)
    if verdict is Verdict.LOST:
        return Tried(action, verdict, asker.run(FindReason(replace(mistake, move=first))))
    if further_draws:
        verdict = _verdict(verdicts, game.position, mistake)
    return Tried(action, verdict, draws_too_far=verdict is Verdict.LOST)


def _verdict(verdicts: Verdicts, position: Position, mistake: Mistake) -> Verdict:
    if position in play_line(mistake.before, mistake.win):
        return Verdict.WINNABLE
    return (verdicts.ask(position, _SECONDS_TO_SEARCH) or UNDECIDED).verdict
