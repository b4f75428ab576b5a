"""A game in progress: an opening plus a log of actions, with undo and redo."""

from dataclasses import dataclass

from app.engine.actions import Action, Command, Move
from app.engine.cards import Card
from app.engine.ending import finishing_line
from app.engine.errors import Illegal
from app.engine.moves import play
from app.engine.piles import WASTE
from app.engine.position import Position


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Turn:
    """A link in a chain of moves. Games share links, so an action costs the same at any length."""

    move: Move
    before: Position
    after: Position
    link: "Turn | None"


@dataclass(frozen=True, slots=True)
class Game:
    opening: Position
    position: Position
    # Every card that has been in the waste. Undo and restart do not unsee one.
    seen: frozenset[Card]
    # The moves to undo and to redo, nearest first.
    past: Turn | None = None
    future: Turn | None = None
    # Accepted actions of every kind.
    step: int = 0
    # Moves made or redone, including those since taken back.
    moves: int = 0

    def turns(self) -> list[Turn]:
        """The moves that lead from the opening to the position."""
        turns, turn = [], self.past
        while turn:
            turns.append(turn)
            turn = turn.link
        return turns[::-1]


def begin(opening: Position) -> Game:
    return Game(opening, opening, seen=frozenset(opening[WASTE]))


def act(game: Game, action: Action) -> Game:
    """The game after the action. Raises `Illegal` with the reason."""
    if game.position.is_won:
        raise Illegal("This game is already won.")
    position, past, future = game.position, game.past, game.future
    line: tuple[Move, ...] = ()
    match action:
        case Command.UNDO:
            if past is None:
                raise Illegal("There is nothing to undo.")
            future = Turn(past.move, past.before, past.after, link=future)
            position, past = past.before, past.link
        case Command.REDO:
            if future is None:
                raise Illegal("There is nothing to redo.")
            line, future = (future.move,), future.link
        case Command.RESTART:
            position, past, future = game.opening, None, None
        case Command.FINISH:
            line, future = finishing_line(position), None
            if not line:
                raise Illegal("Finish needs every card face up and ready to go to a foundation.")
        case Move():
            line, future = (action,), None
    for move in line:
        past = Turn(move, position, play(position, move), link=past)
        position = past.after
    seen = game.seen if game.seen.issuperset(position[WASTE]) else game.seen.union(position[WASTE])
    return Game(game.opening, position, seen, past, future, game.step + 1, game.moves + len(line))
